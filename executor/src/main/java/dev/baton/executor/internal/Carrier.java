package dev.baton.executor.internal;

/**
 * A task of our own that runs several of the user's, each in an envelope of its own. The pool gives the carrier none:
 * its decorator would put them all inside the context of whoever submitted the carrier.
 */
public interface Carrier extends Runnable, Wrapper {}
