package dev.baton.stress;

/** Blocking calls for actors, which may not declare exceptions. */
final class Waits {
    interface Call {
        void run() throws Exception;
    }

    private Waits() {}

    /** A call that is never woken hangs its actor, which jcstress reports as a time-out. */
    static void block(Call call) {
        try {
            call.run();
        } catch (Exception unexpected) {
            throw new IllegalStateException(unexpected);
        }
    }
}
