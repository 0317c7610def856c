package dev.baton.executor.soak;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;

/** Every way to take a lock and to wait on a condition. */
final class Locking {
    private Locking() {}

    /** Tries ways at random until one succeeds. */
    static void acquire(Lock lock, Dice dice) {
        while (!attempt(lock, dice)) {
            dice.dawdle();
        }
    }

    private static boolean attempt(Lock lock, Dice dice) {
        try {
            switch (dice.between(0, 3)) {
                case 0 -> lock.lock();
                case 1 -> lock.lockInterruptibly();
                case 2 -> {
                    return lock.tryLock();
                }
                default -> {
                    return lock.tryLock(dice.briefNanos(), NANOSECONDS);
                }
            }
            return true;
        } catch (InterruptedException expected) {
            return false;
        }
    }

    /** Returns false only if it gave up, in which case it must not have used up a signal. */
    @SuppressWarnings("WaitNotInLoop") // The caller has the loop.
    static boolean await(Condition condition, Dice dice) {
        try {
            switch (dice.between(0, 2)) {
                case 0 -> condition.await();
                case 1 -> condition.awaitUninterruptibly();
                default -> {
                    return condition.await(dice.briefNanos(), NANOSECONDS);
                }
            }
            return true;
        } catch (InterruptedException expected) {
            return false;
        }
    }
}
