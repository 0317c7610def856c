/** The queued synchronizer, and the locks, semaphore and latch built on it. */
@SuppressWarnings("module") // The modules that may use the parker are compiled after this one.
module dev.baton.sync {
    requires static org.jspecify;
    requires static com.google.errorprone.annotations;

    exports dev.baton.sync;
    exports dev.baton.sync.internal to
            dev.baton.queues,
            dev.baton.executor;
}
