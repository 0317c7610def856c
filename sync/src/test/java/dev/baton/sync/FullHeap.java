package dev.baton.sync;

import dev.baton.testing.Background;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;

/**
 * Fills the heap, and only then lets threads lock, await and signal for the first time, so that class initialization and
 * call-site linking meet the full heap too. None of them may fail.
 */
@SuppressWarnings({"LockNotBeforeTry", "WaitNotInLoop"})
final class FullHeap {
    private static final int PLAYERS = 3;
    private static final int TURNS = 30;

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition turnChanged = lock.newCondition();
    private final AtomicInteger started = new AtomicInteger();
    private volatile boolean heapIsFull;
    private volatile Object[] ballast;
    private int turn;

    private FullHeap() {}

    public static void main(String[] arguments) throws InterruptedException {
        new FullHeap().run();
        System.out.println("recovered");
    }

    private void run() throws InterruptedException {
        List<Background<Void>> players = new ArrayList<>();
        for (int index = 0; index < PLAYERS; index++) {
            int player = index;
            players.add(Background.run(() -> play(player)).awaitBlocked());
        }
        started.set(started.incrementAndGet() - 1); // Links what this class itself needs later.
        pause();
        FailingMutex mutex = new FailingMutex();
        long unused = TimeUnit.MILLISECONDS.toNanos(1); // Loads that class.
        fillHeap();
        lock.lock();
        boolean signalled = turnChanged.await(50, TimeUnit.MILLISECONDS);
        boolean keptItsLock = mutex.isHeldAfterAFailedWait();
        fillHeap();
        heapIsFull = true;
        while (started.get() < PLAYERS) {
            pause();
        }
        holdPressure();
        lock.unlock();
        holdPressure();
        ballast = null;
        players.forEach(Background::result);
        if (signalled || !keptItsLock || turn != TURNS || lock.isLocked() || lock.hasQueuedThreads()) {
            throw new AssertionError(
                    "signalled " + signalled + ", kept " + keptItsLock + ", turn " + turn + ", " + lock);
        }
    }

    private void play(int player) throws InterruptedException {
        while (!heapIsFull) {
            pause();
        }
        started.incrementAndGet();
        for (int mine = player; mine < TURNS; mine += PLAYERS) {
            lock.lock();
            while (turn != mine) {
                turnChanged.await();
            }
            turn++;
            turnChanged.signalAll();
            lock.unlock();
        }
    }

    /** Held from the start. Its first try to acquire again throws, as one that allocates would. */
    @SuppressWarnings("serial")
    private static final class FailingMutex extends AbstractQueuedSynchronizer {
        private final Condition condition = new ConditionObject();
        private Error failure = new OutOfMemoryError("planned");

        FailingMutex() {
            setState(1);
        }

        boolean isHeldAfterAFailedWait() throws InterruptedException {
            try {
                condition.awaitNanos(1_000_000);
                return false;
            } catch (Error planned) {
                return failure == null && isHeldExclusively();
            }
        }

        @Override
        protected boolean tryAcquire(int unused) {
            Error planned = failure;
            failure = null;
            if (planned != null) {
                throw planned;
            }
            return compareAndSetState(0, 1);
        }

        @Override
        protected boolean tryRelease(int unused) {
            return compareAndSetState(1, 0);
        }

        @Override
        protected boolean isHeldExclusively() {
            return getState() == 1;
        }
    }

    private void fillHeap() {
        for (int size = 1 << 16; size > 0; size /= 4) {
            try {
                while (true) {
                    Object[] link = new Object[size];
                    link[0] = ballast;
                    ballast = link;
                }
            } catch (OutOfMemoryError full) {
                // Go on with smaller pieces.
            }
        }
    }

    /** The length of the fault. Any length must pass. */
    private static void holdPressure() {
        LockSupport.parkNanos(200_000_000);
    }

    private static void pause() {
        LockSupport.parkNanos(1_000_000);
    }
}
