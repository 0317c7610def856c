package dev.baton.sync.internal;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All the parking in Baton. A park may end for no reason, so callers check their condition in a loop. The
 * <em>blocker</em> is what a thread dump shows the thread to be waiting for.
 */
public final class Parker {
    /** How long a thread sleeps between looks when no wake-up will come. Linux adds about as much again. */
    public static final long NAP_NANOS = 50_000;

    /** Null on a JDK without virtual threads. Java 17 has no method to ask with. */
    private static final @Nullable Class<?> VIRTUAL_THREAD =
            Class.forName(Thread.class.getModule(), "java.lang.VirtualThread");

    /** A few times what it costs to wake, find a spin lock still held, and sleep again. */
    private static final long TURN_NANOS = 20_000;

    /** The platform threads in {@link #napUntil}. Shared, since all compete for the same processors. */
    private static final AtomicInteger NAPPERS = new AtomicInteger();

    private Parker() {}

    /** Loads and links what a nap needs, which on a full stack or heap could fail, and for good. */
    public static void load() {
        long unused = System.nanoTime();
        unpark(null);
    }

    /** Blocks until unparked or interrupted or, if the wait is timed, until the deadline. */
    public static void park(Object blocker, WaitMode mode, long deadline) {
        if (mode == WaitMode.TIMED) {
            LockSupport.parkNanos(blocker, mode.nanosUntil(deadline));
        } else {
            LockSupport.park(blocker);
        }
    }

    /** Blocks until unparked or interrupted. */
    public static void park(Object blocker) {
        LockSupport.park(blocker);
    }

    /** Blocks until unparked or interrupted, for at most {@code nanos}. */
    public static void parkNanos(Object blocker, long nanos) {
        LockSupport.parkNanos(blocker, nanos);
    }

    /** Like {@link #parkNanos}, but it neither ends at once for an earlier unpark, nor {@linkplain #givePermitBack uses one up}. */
    public static void sleep(Object blocker, long nanos) {
        // A park that is sure of a permit does nothing but take it.
        givePermitBack();
        park(blocker);
        parkNanos(blocker, nanos);
        givePermitBack();
    }

    /**
     * Follows a wait in a method whose JDK namesake has none. That wait may have used up an unpark meant for the caller's own
     * next park, which would then never end. There is no telling whether it did, and a spare permit is harmless.
     */
    public static void givePermitBack() {
        unpark(Thread.currentThread());
    }

    /** Leaves the processor to a thread that has a few steps to finish, and will not wake the caller. */
    public static void nap(Object blocker) {
        nap(blocker, TURN_NANOS);
    }

    /**
     * An interrupt status makes every park return at once, so the caller's loop would keep the processor from the very thread
     * that it waits for. A platform thread then yields, since putting a cleared status back would run a subclass's {@code
     * interrupt}. A virtual thread has no subclass, and its yield may run nobody else, or throw on a full heap.
     */
    @SuppressWarnings("ThreadPriorityCheck") // A yield that does nothing only makes the caller look again sooner.
    private static void nap(Object blocker, long nanos) {
        long began = System.nanoTime();
        parkNanos(blocker, nanos);
        if (System.nanoTime() - began >= nanos) {
            return;
        }
        if (!isVirtualThread()) {
            Thread.yield();
        } else if (Thread.interrupted()) {
            try {
                parkNanos(blocker, nanos);
            } finally {
                Thread.currentThread().interrupt();
            }
        }
    }

    /**
     * Sleeps until a spin lock is seen free. Nobody wakes the caller, so it must look again and again. But the more threads do
     * that, the longer each sleeps, or their looks would take up the processors that a preempted holder needs. Most holders
     * need only the first nap, which is always short.
     */
    public static <T> void napUntil(T lock, Predicate<T> isFree) {
        // However many virtual threads there are, only their few carriers compete with the holder.
        int weight = isVirtualThread() ? 0 : 1;
        NAPPERS.addAndGet(weight);
        try {
            nap(lock);
            while (!isFree.test(lock)) {
                nap(lock, TURN_NANOS * Math.max(1, weight * NAPPERS.get()));
            }
        } finally {
            NAPPERS.addAndGet(-weight);
        }
    }

    static int nappers() {
        return NAPPERS.get();
    }

    /** Ends the thread's park. If it is not parked, its next park returns at once. */
    public static void unpark(@Nullable Thread thread) {
        LockSupport.unpark(thread);
    }

    /** Returns whether the caller is a virtual thread. */
    public static boolean isVirtualThread() {
        return Thread.currentThread().getClass() == VIRTUAL_THREAD;
    }

    /** Other threads stay clear of {@code ForkJoinPool}, whose first use fixes the settings of the common pool. */
    public static boolean isForkJoinWorker() {
        return Thread.currentThread() instanceof ForkJoinWorkerThread;
    }

    /**
     * Parks a {@code ForkJoinPool}'s worker, and lets that pool start a spare thread meanwhile.
     *
     * @throws RejectedExecutionException if the pool needs a spare and may not start one
     */
    public static void parkManaged(Waiter waiter) {
        try {
            ForkJoinPool.managedBlock(new ForkJoinPool.ManagedBlocker() {
                @Override
                public boolean isReleasable() {
                    return !waiter.wantsWakeUp();
                }

                @Override
                public boolean block() {
                    parkUnlessWoken(waiter);
                    return true;
                }
            });
        } catch (InterruptedException poolIsStopping) {
            waiter.thread.interrupt();
        }
    }

    /** Like {@link #parkManaged}, but if there can be no spare thread it waits without one, as the JDK's conditions do. */
    public static void parkManagedIfPossible(Waiter waiter) {
        try {
            parkManaged(waiter);
        } catch (RejectedExecutionException | OutOfMemoryError noSpareThread) {
            parkUnlessWoken(waiter);
        }
    }

    /** Looks again before it parks, since starting a spare thread runs code that may have used up the unpark. */
    public static void parkUnlessWoken(Waiter waiter) {
        if (waiter.wantsWakeUp()) {
            park(waiter.blocker());
        }
    }
}
