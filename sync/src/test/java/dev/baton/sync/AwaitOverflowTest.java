package dev.baton.sync;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.sync.internal.StackGuard;
import dev.baton.testing.ChildJvm;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.Condition;
import org.junit.jupiter.api.Test;

/** The worst case for the stack guard: it is compiled, and so shallow, while all that it guards is interpreted. */
class AwaitOverflowTest {
    @Test
    void aWaitThatOverflowsTheStackEndsWithTheLock() throws Exception {
        List<String> options =
                List.of("-Xbatch", "-XX:-TieredCompilation", "-XX:CompileCommand=compileonly,*StackGuard::descend");
        assertThat(ChildJvm.run(Probe.class, options)).contains("some overflowed: true, some returned: true, lost: 0");
    }

    /** Awaits once at each of the deepest levels, on a fair lock that another thread takes meanwhile. */
    static final class Probe {
        private static final int LEVELS = 100;

        /** So many that the reacquire is the lock's first wait to spin, which goes deepest. */
        private static final int EARLIER_WAITS = 14;

        private final ReentrantLock[] locks = new ReentrantLock[LEVELS];
        private final Condition[] conditions = new Condition[LEVELS];
        private volatile int level;
        private int overflows;

        public static void main(String[] arguments) throws Exception {
            FutureTask<String> outcome = new FutureTask<>(new Probe()::run);
            new Thread(null, outcome, "probe", 256 << 10).start();
            System.out.println(outcome.get());
        }

        private String run() throws Exception {
            for (int call = 0; call < 30_000; call++) {
                StackGuard.reserve();
            }
            for (int index = 0; index < LEVELS; index++) {
                prepare(index);
            }
            descend();
            int lost = 0;
            for (ReentrantLock lock : locks) {
                lost += lock.isHeldByCurrentThread() ? 0 : 1;
            }
            return "some overflowed: " + (overflows > 0) + ", some returned: " + (overflows < LEVELS) + ", lost: "
                    + lost;
        }

        @SuppressWarnings("WaitNotInLoop") // The wait only loads classes, which cannot be done on a full stack.
        private void prepare(int index) throws InterruptedException {
            ReentrantLock lock = new ReentrantLock(/* fair= */ true);
            locks[index] = lock;
            conditions[index] = lock.newCondition();
            lock.lock();
            if (index == 0) {
                conditions[index].awaitNanos(1);
            }
            Thread waiter = Thread.currentThread();
            Thread rival = new Thread(new FutureTask<>(() -> {
                for (int wait = 0; wait < EARLIER_WAITS; wait++) {
                    assertThat(lock.tryLock(100, MICROSECONDS)).isFalse();
                }
                lock.lock();
                try {
                    while (level == index && waiter.getState() != Thread.State.WAITING) {
                        Thread.onSpinWait();
                    }
                } finally {
                    lock.unlock();
                }
                return null;
            }));
            rival.setDaemon(true);
            rival.start();
            while (rival.getState() != Thread.State.WAITING || !lock.hasQueuedThread(rival)) {
                Thread.onSpinWait();
            }
        }

        @SuppressWarnings({"InfiniteRecursion", "WaitNotInLoop"}) // Both are what is tested.
        private void descend() throws InterruptedException {
            try {
                descend();
            } catch (StackOverflowError bottom) {
                // The levels are counted from here.
            }
            int index = level;
            if (index < LEVELS) {
                try {
                    conditions[index].awaitNanos(1);
                } catch (StackOverflowError overflow) {
                    overflows++;
                }
                level = index + 1;
            }
        }
    }
}
