/** Baton's thread pool and its future. */
module dev.baton.executor {
    requires static com.google.errorprone.annotations;
    requires static java.management;
    requires static jdk.jfr;
    requires static org.jspecify;
    requires dev.baton.sync;
    requires transitive dev.baton.queues;
    requires org.slf4j;

    exports dev.baton.executor;
}
