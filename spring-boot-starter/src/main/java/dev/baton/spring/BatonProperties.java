package dev.baton.spring;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/** The {@code baton.*} properties. The comments on the fields are what an IDE shows. */
@ConfigurationProperties("baton")
public class BatonProperties {
    /** Whether the starter does anything at all. */
    private boolean enabled = true;

    private final Execution execution = new Execution();
    private final Scheduling scheduling = new Scheduling();
    private final Tomcat tomcat = new Tomcat();

    /** Further pools, by bean name. */
    private final Map<String, Pool> pools = new LinkedHashMap<>();

    public boolean isEnabled() {
        return enabled;
    }

    public void setEnabled(boolean enabled) {
        this.enabled = enabled;
    }

    public Execution getExecution() {
        return execution;
    }

    public Scheduling getScheduling() {
        return scheduling;
    }

    public Tomcat getTomcat() {
        return tomcat;
    }

    public Map<String, Pool> getPools() {
        return pools;
    }

    /** What any pool can be given. */
    public static class Monitoring {
        /** How long a task may run before it is logged, once, with its stack. */
        private @Nullable Duration slowTaskThreshold;

        /** Whether to register the pool with the platform MBean server. */
        private boolean jmx;

        public @Nullable Duration getSlowTaskThreshold() {
            return slowTaskThreshold;
        }

        public void setSlowTaskThreshold(@Nullable Duration slowTaskThreshold) {
            this.slowTaskThreshold = slowTaskThreshold;
        }

        public boolean isJmx() {
            return jmx;
        }

        public void setJmx(boolean jmx) {
            this.jmx = jmx;
        }
    }

    /** The options of a pool that runs tasks as they come. */
    public static class Execution extends Monitoring {
        /** How long a task may wait before it is dropped and its future cancelled. */
        private @Nullable Duration queueTimeout;

        /** Whether to start threads up to the maximum size before queueing a task. */
        private boolean growBeforeQueueing;

        /** Whether submitters wait for room when the pool is full. */
        private boolean blockWhenFull;

        /** Longest wait for room, with block-when-full. Unlimited by default. */
        private @Nullable Duration blockTimeout;

        /** Submissions allowed each second. Unlimited by default. */
        private @Nullable Double rateLimit;

        /** Submissions allowed at once, with rate-limit. One second's worth by default. */
        private @Nullable Integer rateLimitBurst;

        /** What becomes of a task that the pool cannot accept. By default the submitter gets an exception. */
        private @Nullable Rejection rejection;

        /** Whether a worker that waits for the Future of a queued task runs that task itself. */
        private boolean runAwaitedTasksInline;

        /** Whether each task runs with its submitter's logging context (MDC). */
        private boolean propagateMdc;

        public @Nullable Duration getQueueTimeout() {
            return queueTimeout;
        }

        public void setQueueTimeout(@Nullable Duration queueTimeout) {
            this.queueTimeout = queueTimeout;
        }

        public boolean isGrowBeforeQueueing() {
            return growBeforeQueueing;
        }

        public void setGrowBeforeQueueing(boolean growBeforeQueueing) {
            this.growBeforeQueueing = growBeforeQueueing;
        }

        public boolean isBlockWhenFull() {
            return blockWhenFull;
        }

        public void setBlockWhenFull(boolean blockWhenFull) {
            this.blockWhenFull = blockWhenFull;
        }

        public @Nullable Duration getBlockTimeout() {
            return blockTimeout;
        }

        public void setBlockTimeout(@Nullable Duration blockTimeout) {
            this.blockTimeout = blockTimeout;
        }

        public @Nullable Double getRateLimit() {
            return rateLimit;
        }

        public void setRateLimit(@Nullable Double rateLimit) {
            this.rateLimit = rateLimit;
        }

        public @Nullable Integer getRateLimitBurst() {
            return rateLimitBurst;
        }

        public void setRateLimitBurst(@Nullable Integer rateLimitBurst) {
            this.rateLimitBurst = rateLimitBurst;
        }

        public @Nullable Rejection getRejection() {
            return rejection;
        }

        public void setRejection(@Nullable Rejection rejection) {
            this.rejection = rejection;
        }

        public boolean isRunAwaitedTasksInline() {
            return runAwaitedTasksInline;
        }

        public void setRunAwaitedTasksInline(boolean runAwaitedTasksInline) {
            this.runAwaitedTasksInline = runAwaitedTasksInline;
        }

        public boolean isPropagateMdc() {
            return propagateMdc;
        }

        public void setPropagateMdc(boolean propagateMdc) {
            this.propagateMdc = propagateMdc;
        }
    }

    /** A further pool. */
    public static class Pool extends Execution {
        /** Threads to keep when idle. By default the number of processors, or max-size if that is less. */
        private @Nullable Integer coreSize;

        /** Most threads. By default the core size. */
        private @Nullable Integer maxSize;

        /** Tasks that may wait. With zero, a task is accepted only if a thread can take it. */
        private int queueCapacity = 1024;

        /** How long a thread beyond the core size may be idle. */
        private Duration keepAlive = Duration.ofSeconds(60);

        /** Whether the keep-alive applies to core threads too. */
        private boolean allowCoreThreadTimeout;

        public @Nullable Integer getCoreSize() {
            return coreSize;
        }

        public void setCoreSize(@Nullable Integer coreSize) {
            this.coreSize = coreSize;
        }

        public @Nullable Integer getMaxSize() {
            return maxSize;
        }

        public void setMaxSize(@Nullable Integer maxSize) {
            this.maxSize = maxSize;
        }

        public int getQueueCapacity() {
            return queueCapacity;
        }

        public void setQueueCapacity(int queueCapacity) {
            this.queueCapacity = queueCapacity;
        }

        public Duration getKeepAlive() {
            return keepAlive;
        }

        public void setKeepAlive(Duration keepAlive) {
            this.keepAlive = keepAlive;
        }

        public boolean isAllowCoreThreadTimeout() {
            return allowCoreThreadTimeout;
        }

        public void setAllowCoreThreadTimeout(boolean allowCoreThreadTimeout) {
            this.allowCoreThreadTimeout = allowCoreThreadTimeout;
        }
    }

    /** The options of the application's scheduler. */
    public static class Scheduling extends Monitoring {
        /** Whether a fixed-rate task that falls behind skips the turns that it missed. */
        private boolean skipMissedTurns;

        /** Whether a periodic task goes on even if the scheduler's error handler rethrows its failure. */
        private boolean keepPeriodicTasksAfterFailure;

        public boolean isSkipMissedTurns() {
            return skipMissedTurns;
        }

        public void setSkipMissedTurns(boolean skipMissedTurns) {
            this.skipMissedTurns = skipMissedTurns;
        }

        public boolean isKeepPeriodicTasksAfterFailure() {
            return keepPeriodicTasksAfterFailure;
        }

        public void setKeepPeriodicTasksAfterFailure(boolean keepPeriodicTasksAfterFailure) {
            this.keepPeriodicTasksAfterFailure = keepPeriodicTasksAfterFailure;
        }
    }

    /** The options of embedded Tomcat's pool. */
    public static class Tomcat extends Monitoring {
        /** Whether embedded Tomcat handles requests on Baton, sized by server.tomcat.threads. */
        private boolean enabled;

        public boolean isEnabled() {
            return enabled;
        }

        public void setEnabled(boolean enabled) {
            this.enabled = enabled;
        }
    }

    /** The stock rejection policies. */
    public enum Rejection {
        /** Throws to the submitter. */
        ABORT,
        /** Runs the task on the submitting thread. */
        CALLER_RUNS,
        /** Drops the task. */
        DISCARD,
        /** Drops the task that has waited longest. */
        DISCARD_OLDEST
    }
}
