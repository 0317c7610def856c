/** Blocking queues on Baton's lock. */
module dev.baton.queues {
    requires static org.jspecify;
    requires static com.google.errorprone.annotations;
    requires dev.baton.sync;

    exports dev.baton.queues;
}
