package dev.baton.examples.course;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

final class FutureChecks {
    interface Future extends Runnable {
        boolean cancel();

        Object get() throws InterruptedException, ExecutionException;
    }

    static final Step STEP = new Step(
            11,
            "a future",
            "11-future.md",
            "Future",
            "run moves the state from NEW to RUNNING under the lock, calls the callable without the lock, and stores"
                    + " the outcome under the lock again. get awaits done until isDone().",
            List.of(
                    Check.of(
                            "Every caller of get waits for the result, and gets it.",
                            "Wait in a loop. The outcome is news for every waiter, so use signalAll.",
                            FutureChecks::result),
                    Check.of(
                            "If the callable throws, get throws an ExecutionException with that cause.",
                            "Catch Throwable in run, errors too. A failure is an outcome too, and wakes the waiters.",
                            FutureChecks::failure),
                    Check.of(
                            "The callable runs once, even if two threads call run.",
                            "Look at the state and set it to RUNNING under one hold of the lock.",
                            FutureChecks::runsOnce),
                    Check.of(
                            "A future that is cancelled before it runs wakes its waiters, and never runs.",
                            "A cancellation is an outcome too. run goes ahead only from NEW.",
                            FutureChecks::cancelBeforeRun),
                    Check.of(
                            "A running future can be cancelled without waiting, and then stays cancelled.",
                            "Call the callable without the lock. When it returns, look at the state again: the first"
                                    + " outcome stands.",
                            FutureChecks::cancelWhileRunning)));

    private FutureChecks() {}

    private static Future create(Simulation simulation, Callable<Object> callable) throws Exception {
        return simulation.create(Future.class, callable);
    }

    private static String outcomeOf(Future future) throws InterruptedException {
        try {
            return String.valueOf(future.get());
        } catch (ExecutionException failed) {
            return failed.getCause() instanceof Simulation.TaskFailure ? "the failure" : failed.toString();
        } catch (CancellationException cancelled) {
            return "a cancellation";
        }
    }

    /** Starts threads that call get, and returns the list to which each adds what it got. */
    private static List<String> waitFor(Simulation simulation, Future future, int threads) {
        List<String> outcomes = new ArrayList<>();
        for (int thread = 1; thread <= threads; thread++) {
            SimulatedThread waiter = simulation.start("waiter-" + thread, () -> outcomes.add(outcomeOf(future)));
            simulation.settle();
            waiter.unpark();
            simulation.settle();
        }
        simulation.expect(outcomes.isEmpty(), "get returned before there was an outcome.");
        return outcomes;
    }

    private static void result(Simulation simulation) throws Exception {
        Future future = create(simulation, () -> 42);
        List<String> outcomes = waitFor(simulation, future, 2);
        future.run();
        simulation.settle();
        simulation.expect(outcomes.size() == 2, "The result is there, but a waiter is still parked.");
        simulation.expect(outcomes.equals(List.of("42", "42")), "The result is 42, but get gave " + outcomes + ".");
        simulation.expect(!future.cancel() && outcomeOf(future).equals("42"), "cancel replaced a result.");
    }

    private static void failure(Simulation simulation) throws Exception {
        Future future = create(simulation, () -> {
            throw new Simulation.TaskFailure();
        });
        List<String> outcomes = waitFor(simulation, future, 1);
        simulation.start("worker", future::run);
        simulation.settle();
        simulation.expect(!outcomes.isEmpty(), "The callable threw, and the waiter is parked for ever.");
        simulation.expect(outcomes.contains("the failure"), "The callable threw, but get gave " + outcomes + ".");
    }

    private static void runsOnce(Simulation simulation) throws Exception {
        AtomicInteger calls = new AtomicInteger();
        Future future = create(simulation, calls::incrementAndGet);
        simulation.start("worker-1", future::run);
        simulation.start("worker-2", future::run);
        simulation.settle();
        simulation.expect(calls.get() == 1, "The callable ran " + calls + " times.");
    }

    private static void cancelBeforeRun(Simulation simulation) throws Exception {
        AtomicInteger calls = new AtomicInteger();
        Future future = create(simulation, calls::incrementAndGet);
        List<String> outcomes = waitFor(simulation, future, 1);
        simulation.expect(future.cancel(), "cancel said no, although the future had not run.");
        simulation.settle();
        simulation.expect(outcomes.contains("a cancellation"), "The waiter did not get a CancellationException.");
        future.run();
        simulation.expect(calls.get() == 0, "A cancelled future ran.");
    }

    private static void cancelWhileRunning(Simulation simulation) throws Exception {
        AtomicBoolean released = new AtomicBoolean();
        Future future = create(simulation, () -> {
            simulation.waitUntil(released::get);
            return 42;
        });
        simulation.start("worker", future::run);
        simulation.settle();
        SimulatedThread canceller = simulation.start(
                "canceller", () -> simulation.expect(future.cancel(), "cancel said no, although there is no outcome."));
        simulation.settle();
        simulation.expect(canceller.isDone(), "cancel waits for the callable, because run holds the lock.");
        released.set(true);
        simulation.settle();
        simulation.expect(outcomeOf(future).equals("a cancellation"), "The result replaced the cancellation.");
    }
}
