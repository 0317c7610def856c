package dev.baton.examples.course;

import java.util.List;

final class GateChecks {
    interface Gate {
        void await();

        void open();
    }

    static final Step STEP = new Step(
            1,
            "park and unpark",
            "01-park.md",
            "Gate",
            "await stores the current thread in waiter, and calls LockSupport.park() for as long as the gate is shut."
                    + " open sets the flag and calls LockSupport.unpark(waiter).",
            List.of(
                    Check.of(
                            "await parks until open is called.",
                            "Set the flag before the unpark: a waiter that wakes to a shut gate parks again.",
                            GateChecks::waits),
                    Check.of(
                            "A gate that is already open lets the waiter through.",
                            "Look at the flag before the first park.",
                            GateChecks::alreadyOpen),
                    Check.of(
                            "await goes on waiting if park returns early.",
                            "park may return for no reason. Look at the flag again each time: while, not if.",
                            GateChecks::spuriousWakeUp),
                    Check.race(
                            "open wakes a waiter that is just arriving.",
                            "Store the thread in waiter first, and look at the flag after that.",
                            GateChecks::race)));

    private GateChecks() {}

    private static void waits(Simulation simulation) throws Exception {
        Gate gate = simulation.create(Gate.class);
        SimulatedThread waiter = simulation.start("waiter", gate::await);
        simulation.settle();
        simulation.expect(!waiter.isDone(), "await returned although the gate is shut.");
        gate.open();
        simulation.settle();
        simulation.expect(waiter.isDone(), "open has returned, but the waiter is still parked.");
    }

    private static void alreadyOpen(Simulation simulation) throws Exception {
        Gate gate = simulation.create(Gate.class);
        gate.open();
        SimulatedThread waiter = simulation.start("waiter", gate::await);
        simulation.settle();
        simulation.expect(waiter.isDone(), "The waiter parked at an open gate.");
    }

    private static void spuriousWakeUp(Simulation simulation) throws Exception {
        Gate gate = simulation.create(Gate.class);
        SimulatedThread waiter = simulation.start("waiter", gate::await);
        simulation.settle();
        waiter.unpark();
        simulation.settle();
        simulation.expect(!waiter.isDone(), "A spurious wake-up let the waiter through a shut gate.");
    }

    private static void race(Simulation simulation) throws Exception {
        Gate gate = simulation.create(Gate.class);
        SimulatedThread waiter = simulation.start("waiter", gate::await);
        simulation.start("opener", gate::open);
        simulation.settle();
        simulation.expect(waiter.isDone(), "Lost wake-up: the gate is open, and the waiter is parked for ever.");
    }
}
