import java.util.concurrent.locks.LockSupport;

/** Step 1. One thread waits at the gate until another opens it. Once open, it stays open. */
final class Gate {
    private volatile boolean open;
    private volatile Thread waiter;

    /** Returns once the gate is open, and parks until then. Only one thread ever calls this. */
    void await() {
        throw new UnsupportedOperationException("Step 1"); // TODO
    }

    /** Opens the gate, and wakes the waiter if there is one. */
    void open() {
        throw new UnsupportedOperationException("Step 1"); // TODO
    }
}
