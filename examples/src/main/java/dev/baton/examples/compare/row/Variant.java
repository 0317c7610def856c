package dev.baton.examples.compare.row;

/** How a row departs from default settings, platform threads and a warm JVM. */
public enum Variant {
    PLAIN,
    FAIR,
    VIRTUAL,
    /** Measured from the start of the JVM, with no warm-up. */
    COLD,

    // Options of Baton's pool builder.
    GROW_BEFORE_QUEUEING,
    BLOCK_WHEN_FULL,
    RATE_LIMIT,
    MDC,
    MDC_OWN_QUEUE,
    INLINE,
    LISTENERS,
    CORE_TIME_OUT,
    /** Baton's pool on the JDK's linked queue. */
    JDK_QUEUE,
    /** With no buffer. */
    CALLER_RUNS;

    public boolean carriesMdc() {
        return this == MDC || this == MDC_OWN_QUEUE;
    }
}
