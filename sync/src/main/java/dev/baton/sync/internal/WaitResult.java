package dev.baton.sync.internal;

/** How a wait ended. */
public enum WaitResult {
    /** The thread got what it was waiting for. */
    FINISHED,
    /** The deadline came first. */
    TIMED_OUT,
    /** An interrupt came first. It is no longer in the thread's status, so the caller must throw or keep it. */
    INTERRUPTED;

    /** Initializes this class now, since the first wait may end when the heap is full. */
    static void load() {}

    /** Turns an interrupt that ended the wait into the exception. */
    public void throwIfInterrupted() throws InterruptedException {
        if (this == INTERRUPTED) {
            throw new InterruptedException();
        }
    }

    /** Puts the interrupt back, if there was one, for a call that will end in some other way after all. */
    public void keepInterrupt() {
        if (this == INTERRUPTED) {
            Thread.currentThread().interrupt();
        }
    }
}
