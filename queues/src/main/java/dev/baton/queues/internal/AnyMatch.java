package dev.baton.queues.internal;

/**
 * An argument of {@code remove} for which any match will do, and not just the first. The two-lock queues then search
 * from both ends. Its {@code equals} must leave the queue alone.
 */
public abstract class AnyMatch {
    protected AnyMatch() {}
}
