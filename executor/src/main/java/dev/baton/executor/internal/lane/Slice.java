package dev.baton.executor.internal.lane;

/** How much of a lane a turn runs before it offers a successor. */
public record Slice(int mostJobs, long nanos) {
    /** Long enough that going through the executor's queue costs next to nothing. */
    public static final Slice SHORT = new Slice(1024, 500_000);

    /** Long enough that starting a thread does. */
    public static final Slice LONG = new Slice(Integer.MAX_VALUE, 10_000_000);
}
