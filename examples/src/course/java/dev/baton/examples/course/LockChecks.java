package dev.baton.examples.course;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

final class LockChecks {
    interface Lock {
        boolean tryLock();

        void lock();

        void unlock();

        int holdCount();
    }

    static final Step STEP = new Step(
            2,
            "a lock",
            "02-lock.md",
            "Lock",
            "tryLock is a compareAndSet on owner. lock joins the waiters, and parks until tryLock succeeds."
                    + " The last unlock clears owner and unparks the first waiter.",
            List.of(
                    Check.of(
                            "The owner can lock again, and keeps the lock until its last unlock.",
                            "Count every successful tryLock in holds, and clear owner only when that is back at 0.",
                            LockChecks::reenters),
                    Check.of(
                            "lock parks until the owner unlocks.",
                            "Call tryLock again after every park. In unlock, free the lock before the unpark.",
                            LockChecks::waits),
                    Check.race(
                            "unlock wakes a thread that is just about to wait.",
                            "An unlock can come between the failed tryLock and joining the waiters, and finds nobody"
                                    + " to wake. Try once more after joining, before the first park.",
                            LockChecks::unlockWhileArriving),
                    Check.of(
                            "Threads that compete for the lock each get it, one at a time.",
                            "Looking and taking must be one compareAndSet. A woken thread can lose to a newcomer, so"
                                    + " it stays among the waiters until it has the lock, and then removes itself.",
                            LockChecks::competition),
                    Check.of(
                            "The next owner's hold count is its own.",
                            "Finish with holds before you clear owner. From then on, holds belongs to the next owner.",
                            LockChecks::handOver),
                    Check.of(
                            "An interrupted thread goes on waiting, and still has its interrupt afterwards.",
                            "park returns at once while the interrupt flag is set. Clear it with Thread.interrupted(),"
                                    + " remember that, and set it again once you have the lock.",
                            LockChecks::interrupt)));

    private LockChecks() {}

    private static void reenters(Simulation simulation) throws Exception {
        Lock lock = simulation.create(Lock.class);
        simulation.expect(lock.tryLock(), "tryLock failed on a free lock.");
        simulation.expect(lock.tryLock(), "tryLock failed for the lock's own owner.");
        lock.lock();
        simulation.expect(lock.holdCount() == 3, "After locking three times, holdCount is " + lock.holdCount() + ".");
        lock.unlock();
        simulation.start("other", () -> simulation.expect(!lock.tryLock(), "Another thread took a held lock."));
        simulation.settle();
        lock.unlock();
        lock.unlock();
        simulation.start("other", () -> simulation.expect(lock.tryLock(), "The last unlock did not free the lock."));
        simulation.settle();
    }

    private static void waits(Simulation simulation) throws Exception {
        Lock lock = simulation.create(Lock.class);
        lock.lock();
        SimulatedThread waiter = simulation.start("waiter", () -> {
            lock.lock();
            simulation.expect(lock.holdCount() == 1, "lock returned, but its caller does not hold the lock once.");
        });
        simulation.settle();
        waiter.unpark();
        simulation.settle();
        lock.unlock();
        simulation.settle();
        simulation.expect(waiter.isDone(), "unlock has returned, but the waiter is still parked.");
    }

    private static void unlockWhileArriving(Simulation simulation) throws Exception {
        Lock lock = simulation.create(Lock.class);
        lock.lock();
        SimulatedThread waiter = simulation.start("waiter", lock::lock);
        lock.unlock();
        simulation.settle();
        simulation.expect(waiter.isDone(), "Lost wake-up: the lock is free, and the waiter is parked for ever.");
    }

    private static void competition(Simulation simulation) throws Exception {
        Lock lock = simulation.create(Lock.class);
        AtomicInteger inside = new AtomicInteger();
        SimulatedThread.Body visit = () -> {
            lock.lock();
            simulation.expect(inside.incrementAndGet() == 1, "Two threads are inside the lock at once.");
            simulation.giveWay();
            inside.decrementAndGet();
            lock.unlock();
        };
        SimulatedThread first = simulation.start("first", () -> {
            visit.run();
            visit.run();
        });
        SimulatedThread second = simulation.start("second", visit);
        simulation.settle();
        simulation.expect(
                first.isDone() && second.isDone(),
                "The lock is free, but a thread that competed for it was never woken.");
    }

    private static void handOver(Simulation simulation) throws Exception {
        Lock lock = simulation.create(Lock.class);
        lock.lock();
        simulation.start("next owner", () -> {
            lock.lock();
            simulation.giveWay();
            simulation.expect(lock.holdCount() == 1, "unlock changed holds after another thread had taken the lock.");
        });
        lock.unlock();
        simulation.settle();
    }

    private static void interrupt(Simulation simulation) throws Exception {
        Lock lock = simulation.create(Lock.class);
        lock.lock();
        SimulatedThread waiter = simulation.start("waiter", lock::lock);
        simulation.settle();
        waiter.interrupt();
        simulation.settle();
        simulation.expect(!waiter.isDone(), "An interrupt made lock return without the lock.");
        lock.unlock();
        simulation.settle();
        simulation.expect(waiter.isDone(), "The interrupted waiter never got the lock.");
        simulation.expect(waiter.isInterrupted(), "lock swallowed the interrupt.");
    }
}
