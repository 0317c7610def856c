package dev.baton.executor.internal;

/**
 * A task of our own that runs several of the user's, each in an envelope of its own. The pool gives the carrier none:
 * its decorator would put them all inside the context of whoever submitted the carrier.
 */
public interface Carrier extends Runnable, Wrapper {
    /** Looks through our own wrappers, since the scheduled pool puts every task inside a future. */
    static boolean isIn(Runnable task) {
        Object seen = task;
        while (seen instanceof Wrapper wrapper && !(seen instanceof Carrier)) {
            seen = wrapper.wrapped();
        }
        return seen instanceof Carrier;
    }
}
