package dev.baton.examples.course;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.examples.course.LockChecks.Lock;
import java.util.List;

/** In each scenario, threads wait on the condition for tokens that the lock guards. */
final class ConditionChecks {
    interface Condition {
        void await() throws InterruptedException;

        long awaitNanos(long nanos) throws InterruptedException;

        void signal();

        void signalAll();
    }

    static final Step STEP = new Step(
            3,
            "a condition",
            "03-condition.md",
            "Condition",
            "await joins the waiters, unlocks, parks and locks again. signal takes the first waiter off the queue"
                    + " and unparks it.",
            List.of(
                    check(
                            "await frees the lock while it waits, and returns with as many holds as it had.",
                            "The caller may hold the lock more than once: see lock.holdCount().",
                            ConditionChecks::freesTheLock),
                    check(
                            "signal wakes a thread that is just starting to wait.",
                            "Join the waiters before you unlock. From the unlock on, a signal can come.",
                            ConditionChecks::signalWhileArriving),
                    check(
                            "Two signals wake two waiters, and signalAll wakes the rest.",
                            "A signal takes its waiter off the queue, so that the next goes to another.",
                            ConditionChecks::severalWaiters),
                    check(
                            "A timed wait ends when its time is up, and leaves nothing behind.",
                            "Use parkNanos. A thread that wakes without a signal must take itself off the queue.",
                            ConditionChecks::timeOut),
                    check(
                            "An interrupt ends the wait with InterruptedException, thrown with the lock held.",
                            "Take the lock back first, and then ask Thread.interrupted().",
                            ConditionChecks::interrupt),
                    check(
                            "A signal is not lost on a waiter that is interrupted too.",
                            "A thread that is no longer among the waiters was signalled. It should return normally,"
                                    + " and leave its interrupt flag set.",
                            ConditionChecks::signalAndInterrupt)));

    private interface Scenario {
        void run(ConditionChecks checks) throws Exception;
    }

    private final Simulation simulation;
    private final Lock lock;
    private final Condition condition;
    private int tokens;
    private int interruptions;

    private ConditionChecks(Simulation simulation) throws Exception {
        this.simulation = simulation;
        lock = simulation.create(Lock.class);
        condition = simulation.create(Condition.class, lock);
    }

    private static Check check(String promise, String hint, Scenario scenario) {
        return Check.of(promise, hint, simulation -> scenario.run(new ConditionChecks(simulation)));
    }

    /** Starts a thread that waits for a token, or for an interrupt. */
    @CanIgnoreReturnValue
    private SimulatedThread startWaiter(String name, int holds) {
        return simulation.start(name, () -> {
            for (int hold = 0; hold < holds; hold++) {
                lock.lock();
            }
            try {
                while (tokens == 0) {
                    condition.await();
                }
                tokens--;
            } catch (InterruptedException expected) {
                interruptions++;
            }
            simulation.expect(
                    lock.holdCount() == holds,
                    "The waiter's hold count was " + holds + " before await and " + lock.holdCount() + " after it.");
            for (int hold = 0; hold < holds; hold++) {
                lock.unlock();
            }
        });
    }

    private void give(int count, Runnable wake) {
        lock.lock();
        tokens += count;
        wake.run();
        lock.unlock();
    }

    private void freesTheLock() {
        SimulatedThread waiter = startWaiter("waiter", 2);
        simulation.settle();
        simulation.expect(lock.tryLock(), "The waiter is parked with the lock still held, so nobody can signal it.");
        lock.unlock();
        give(1, condition::signal);
        simulation.settle();
        simulation.expect(waiter.isDone(), "signal has returned, but the waiter is still parked.");
    }

    private void signalWhileArriving() {
        SimulatedThread waiter = startWaiter("waiter", 1);
        simulation.start("signaller", () -> give(1, condition::signal));
        simulation.settle();
        simulation.expect(
                waiter.isDone(), "Lost wake-up: the signal came and went, and the waiter is parked for ever.");
    }

    private void severalWaiters() {
        for (int waiter = 1; waiter <= 4; waiter++) {
            startWaiter("waiter-" + waiter, 1);
            simulation.settle();
        }
        give(1, condition::signal);
        give(1, condition::signal);
        simulation.settle();
        simulation.expect(tokens == 0, "Two signals did not wake two waiters.");
        give(2, condition::signalAll);
        simulation.settle();
        simulation.expect(tokens == 0, "signalAll left a waiter parked.");
    }

    private void timeOut() {
        SimulatedThread timed = simulation.start("timed waiter", () -> {
            lock.lock();
            long nanos = 100;
            while (nanos > 0) {
                nanos = condition.awaitNanos(nanos);
            }
            lock.unlock();
        });
        simulation.settle();
        simulation.advance(100);
        simulation.settle();
        simulation.expect(timed.isDone(), "The time is up, but awaitNanos has not returned.");
        startWaiter("waiter", 1);
        simulation.settle();
        give(1, condition::signal);
        simulation.settle();
        simulation.expect(
                tokens == 0, "The signal went to a thread that had timed out, and not to the one that waits.");
    }

    private void interrupt() {
        SimulatedThread waiter = startWaiter("waiter", 1);
        simulation.settle();
        waiter.interrupt();
        simulation.settle();
        simulation.expect(interruptions == 1, "The waiter was interrupted, but await did not throw.");
        simulation.expect(!waiter.isInterrupted(), "await threw, but left the interrupt flag set.");
    }

    private void signalAndInterrupt() {
        SimulatedThread first = startWaiter("first", 1);
        simulation.settle();
        startWaiter("second", 1);
        simulation.settle();
        give(1, () -> {
            condition.signal();
            first.interrupt();
        });
        simulation.settle();
        simulation.expect(tokens == 0, "Lost signal: the signalled thread threw, and the other is parked for ever.");
    }
}
