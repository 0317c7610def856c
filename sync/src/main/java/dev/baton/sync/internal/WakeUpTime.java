package dev.baton.sync.internal;

/**
 * How long an unparked thread takes to run on this machine, which decides how long a spin lasts. Two threads that answer
 * each other get from parking back to spinning only if one spins for as long as the other takes to wake. That is a few
 * microseconds on a quiet machine, and several times more on a virtual one whose host is busy.
 */
final class WakeUpTime {
    private static final int LEAST_NANOS = 10_000;
    private static final int MOST_NANOS = 50_000;

    /** A wake-up takes about 5 microseconds on a quiet machine, and 16 where its host has to switch processors. */
    private static final int SLOW_NANOS = 13_000;

    /** A running median. Plain: a lost update loses one sample. */
    private static int typicalNanos = LEAST_NANOS;

    private WakeUpTime() {}

    /** Initializes this class now, since the first wait may come when the heap is full. */
    static void load() {}

    static long spinNanos() {
        return 2L * typicalNanos;
    }

    static boolean isSlow() {
        return typicalNanos > SLOW_NANOS;
    }

    /** Chooses one of a list's waiters in eight, since reading the clock twice adds a twentieth to a wake-up. */
    static boolean wantsSample(int joins) {
        return Backoff.MULTIPROCESSOR && joins % 8 == 0;
    }

    static void record(long nanos) {
        int typical = typicalNanos;
        // No spin would cover a longer one, which was a wait for a busy processor, or not ended by an unpark at all.
        if (nanos < 2 * MOST_NANOS) {
            int next = nanos > typical ? typical + typical / 16 : typical - typical / 16;
            next = Math.max(LEAST_NANOS, Math.min(next, MOST_NANOS));
            if (next != typical) {
                typicalNanos = next;
            }
        }
    }
}
