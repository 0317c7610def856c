package dev.baton.examples.course;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.examples.course.Failure.Place;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;

/**
 * One run of a scenario, in which one thread runs at a time and the clock moves only when told to.
 *
 * <p>A thread keeps the turn until it waits or ends; the oldest thread that can run is next. The exception is a
 * <i>pause</i>: at chosen points the running thread is held back until no other can run. So the choice of points
 * decides the whole run, and a hang is known the moment that no thread can run.
 */
final class Simulation {
    /** Far more than any check needs of a right answer. */
    private static final int MAXIMUM_OPERATIONS = 20_000;

    /** In real time, for code that blocks in a way that the simulation cannot see. */
    private static final int LIMIT_SECONDS = 10;

    /** What a check's task throws on purpose. It is an error, so that catching only exceptions shows. */
    @SuppressWarnings("serial") // Never serialized.
    static final class TaskFailure extends Error {}

    /** Unwinds the threads of a simulation that is over. */
    @SuppressWarnings("serial") // Never serialized.
    private static final class Over extends Error {
        Over() {
            super(null, null, false, false);
        }
    }

    private final Check check;
    private final Answer answer;
    private final List<Integer> pointsToPauseAt;
    private final List<SimulatedThread> threads = new CopyOnWriteArrayList<>();
    private final Queue<SimulatedThread> paused = new ArrayDeque<>();
    private final List<Place> pauses = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Optional<Failure>> outcome = new CompletableFuture<>();
    private int points;
    private int operations;
    private long now;

    Simulation(Check check, Answer answer, List<Integer> pointsToPauseAt) {
        this.check = check;
        this.answer = answer;
        this.pointsToPauseAt = pointsToPauseAt;
    }

    Optional<Failure> run() throws InterruptedException, ExecutionException {
        SimulatedThread main = start("main", () -> {
            check.scenario().run(this);
            outcome.complete(Optional.empty());
        });
        main.giveTurn();
        try {
            return outcome.get(LIMIT_SECONDS, TimeUnit.SECONDS);
        } catch (TimeoutException blocked) {
            fail("Hang: a thread has been blocked for " + LIMIT_SECONDS + " seconds, and not by park.");
            return outcome.get();
        } finally {
            threads.forEach(SimulatedThread::dismiss);
        }
    }

    /** How many points the run has passed at which a pause would have let another thread in. */
    int points() {
        return points;
    }

    // For scenarios.

    /** Makes an instance of the reader's class that has the same name as {@code type}. */
    <T> T create(Class<T> type, Object... arguments) throws Exception {
        return answer.create(type, arguments);
    }

    /** Adds a thread. It runs once the caller waits or is paused. */
    @CanIgnoreReturnValue
    SimulatedThread start(String name, SimulatedThread.Body body) {
        SimulatedThread thread = new SimulatedThread(this, name, body);
        thread.start();
        return thread;
    }

    /** Lets the other threads run until each has ended or has to wait. */
    void settle() {
        SimulatedThread me = current();
        me.waitUntil(() -> !anotherCanRun(me));
    }

    /** Moves the clock. Threads whose time is up run once the caller waits. */
    void advance(long nanos) {
        now += nanos;
    }

    /** Blocks the caller, which interrupts do not disturb, until {@code condition} holds. */
    void waitUntil(BooleanSupplier condition) {
        current().waitUntil(condition);
    }

    void expect(boolean truth, String problem) {
        if (!truth) {
            fail(problem);
            throw new Over();
        }
    }

    // For threads.

    long now() {
        return now;
    }

    void add(SimulatedThread thread) {
        threads.add(thread);
    }

    /** Ends the caller if the simulation is over, and the simulation if it has gone on for too long. */
    void countOperation() {
        if (outcome.isDone()) {
            throw new Over();
        }
        if (++operations > MAXIMUM_OPERATIONS) {
            expect(false, "Busy loop: \"" + current().getName() + "\" goes round and round instead of parking.");
        }
    }

    void mayPause() {
        countOperation();
        SimulatedThread me = current();
        if (anotherCanRun(me) && pointsToPauseAt.contains(points++)) {
            pauses.add(new Place(me.getName(), me.frames()));
            giveWay();
        }
    }

    void giveWay() {
        countOperation();
        paused.add(current());
        waitUntil(() -> true);
    }

    void passTurn() {
        if (outcome.isDone()) {
            return;
        }
        for (SimulatedThread thread : threads) {
            if (!paused.contains(thread) && thread.canRun()) {
                thread.giveTurn();
                return;
            }
        }
        if (paused.isEmpty()) {
            fail("Hang: every thread is waiting, so none is left to wake the others.");
        } else {
            paused.remove().giveTurn();
        }
    }

    void uncaught(Throwable thrown) {
        if (outcome.isDone() || thrown instanceof TaskFailure) {
            return;
        }
        List<StackTraceElement> frames = Answer.framesIn(thrown.getStackTrace());
        String name = current().getName();
        outcome.complete(Optional.of(
                thrown instanceof UnsupportedOperationException && !frames.isEmpty()
                        ? Failure.unwritten(frames.get(0))
                        : Failure.seen(
                                check, "\"" + name + "\" threw " + thrown, pauses, List.of(new Place(name, frames)))));
    }

    private void fail(String problem) {
        List<Place> stacks = threads.stream()
                .map(thread -> new Place(thread.getName(), thread.frames()))
                .toList();
        outcome.complete(Optional.of(Failure.seen(check, problem, pauses, stacks)));
    }

    private boolean anotherCanRun(SimulatedThread me) {
        for (SimulatedThread thread : threads) {
            if (thread != me && thread.canRun()) {
                return true;
            }
        }
        return false;
    }

    private static SimulatedThread current() {
        return (SimulatedThread) Thread.currentThread();
    }
}
