/** Blocking queues on Baton's lock. */
@SuppressWarnings("module") // The pool is compiled after this module.
module dev.baton.queues {
    requires static org.jspecify;
    requires static com.google.errorprone.annotations;
    requires dev.baton.sync;

    exports dev.baton.queues;
    exports dev.baton.queues.internal to
            dev.baton.executor;
}
