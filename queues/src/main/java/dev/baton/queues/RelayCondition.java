package dev.baton.queues;

import dev.baton.sync.internal.StackGuard;
import java.util.concurrent.locks.Condition;

/**
 * A condition that wakes its waiters one after another. It is only for speed: on a first reading, take it for a plain
 * {@link Condition}. Callers hold the lock.
 *
 * <p>A burst of elements would wake every consumer, although the first to arrive may well take them all. So while one
 * woken thread is on its way, later signals are <em>held back</em>. That thread passes the next one on when it arrives.
 *
 * <p>No wake-up is lost. A signal is held back only while a waiter is sure to return from its wait, and is dropped only
 * when no waiter could go on, after which any change signals afresh.
 */
@SuppressWarnings("WaitNotInLoop") // The loop is the caller's.
abstract class RelayCondition {
    private final Condition condition;

    /** The threads that await the condition, and those on their way back from there. */
    private int waiting;

    private boolean oneIsOnItsWay;
    private int heldBack;

    RelayCondition(Condition condition) {
        this.condition = condition;
    }

    /** Whether a waiter could go on. */
    abstract boolean holds();

    final void await() throws InterruptedException {
        enter();
        try {
            condition.await();
        } finally {
            leave();
        }
    }

    final long awaitNanos(long nanos) throws InterruptedException {
        enter();
        try {
            return condition.awaitNanos(nanos);
        } finally {
            leave();
        }
    }

    final void signal() {
        if (oneIsOnItsWay) {
            heldBack = Math.min(heldBack + 1, waiting);
        } else if (waiting > 0) {
            condition.signal();
            oneIsOnItsWay = true;
        }
    }

    final void signalAll() {
        condition.signalAll();
    }

    private void enter() {
        // Passing a signal on goes deeper than waiting, and an overflow there would lose it.
        StackGuard.reserve();
        waiting++;
    }

    /** Passes on a signal that was held back, or drops them all if no waiter could go on. */
    private void leave() {
        waiting--;
        oneIsOnItsWay = false;
        if (heldBack > 0 && holds()) {
            signal();
            heldBack--;
        } else {
            heldBack = 0;
        }
    }
}
