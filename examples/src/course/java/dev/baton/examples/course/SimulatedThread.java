package dev.baton.examples.course;

import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;

/**
 * A thread that runs only when its simulation gives it the turn. Its permit and interrupt flag are plain fields: only
 * the thread that has the turn touches them, and passing the turn publishes them.
 */
final class SimulatedThread extends Thread {
    interface Body {
        void run() throws Exception;
    }

    private final Simulation simulation;
    private final Body body;
    private final Semaphore turn = new Semaphore(0);
    private BooleanSupplier ready = () -> true;
    private boolean launched;
    private boolean permit;
    private boolean interrupted;
    private boolean done;

    SimulatedThread(Simulation simulation, String name, Body body) {
        super(name);
        this.simulation = simulation;
        this.body = body;
        setDaemon(true);
        setUncaughtExceptionHandler((thread, thrown) -> simulation.uncaught(thrown));
    }

    Simulation simulation() {
        return simulation;
    }

    @Override
    @SuppressWarnings("UnsynchronizedOverridesSynchronized") // Only the thread that has the turn calls this.
    public void start() {
        simulation.add(this);
    }

    @Override
    public void run() {
        try {
            body.run();
        } catch (Throwable thrown) {
            simulation.uncaught(thrown);
        }
        done = true;
        simulation.passTurn();
    }

    @Override
    public void interrupt() {
        interrupted = true;
    }

    @Override
    public boolean isInterrupted() {
        return interrupted;
    }

    boolean clearInterrupt() {
        boolean was = interrupted;
        interrupted = false;
        return was;
    }

    void unpark() {
        permit = true;
    }

    void park(long nanos) {
        long start = simulation.now();
        BooleanSupplier woken = () -> permit || interrupted || simulation.now() - start >= nanos;
        if (!woken.getAsBoolean()) {
            waitUntil(woken);
        }
        permit = false;
    }

    /** Passes the turn on, and gets it back at some time when {@code condition} holds. */
    void waitUntil(BooleanSupplier condition) {
        simulation.countOperation();
        ready = condition;
        simulation.passTurn();
        turn.acquireUninterruptibly();
        ready = () -> true;
        simulation.countOperation();
    }

    void giveTurn() {
        if (launched) {
            turn.release();
        } else {
            launched = true;
            super.start();
        }
    }

    /** Lets the thread find out that the simulation is over. */
    void dismiss() {
        turn.release();
    }

    boolean canRun() {
        return !done && ready.getAsBoolean();
    }

    boolean isDone() {
        return done;
    }

    /** Its calls in the reader's code, innermost first. */
    List<StackTraceElement> frames() {
        return Answer.framesIn(getStackTrace());
    }
}
