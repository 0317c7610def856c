import java.util.concurrent.locks.LockSupport;

/** Step 1. One thread waits at the gate until another opens it. Once open, it stays open. */
final class Gate {
    private volatile boolean open;
    private volatile Thread waiter;

    /** Returns once the gate is open, and parks until then. Only one thread ever calls this. */
    void await() {
        // Each side writes its own field and then reads the other's, so at least one sees the other.
        waiter = Thread.currentThread();
        while (!open) {
            LockSupport.park();
        }
    }

    /** Opens the gate, and wakes the waiter if there is one. */
    void open() {
        open = true;
        LockSupport.unpark(waiter);
    }
}
