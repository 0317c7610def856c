package dev.baton.examples.compare;

/** How a row departs from default settings and platform threads. */
enum Variant {
    PLAIN,
    FAIR,
    VIRTUAL,

    // Options of Baton's pool builder.
    GROW_BEFORE_QUEUEING,
    BLOCK_WHEN_FULL,
    RATE_LIMIT,
    MDC,
    MDC_OWN_QUEUE,
    INLINE,
    LISTENERS,
    CORE_TIME_OUT
}
