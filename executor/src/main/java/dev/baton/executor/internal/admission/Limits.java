package dev.baton.executor.internal.admission;

import dev.baton.executor.internal.Arguments;

/** The pool's sizes and keep-alive. They are replaced as a whole, so nobody ever sees an invalid combination. */
public record Limits(int core, int maximum, long keepAliveNanos, boolean coreTimesOut) {
    public Limits {
        Arguments.require(core >= 0, "corePoolSize must not be negative", core);
        Arguments.require(maximum > 0, "maximumPoolSize must be positive", maximum);
        Arguments.require(core <= maximum, "corePoolSize must not exceed maximumPoolSize " + maximum, core);
        Arguments.require(keepAliveNanos >= 0, "keepAliveTime must not be negative", keepAliveNanos + " ns");
        Arguments.require(
                keepAliveNanos > 0 || !coreTimesOut, "keepAliveTime must be positive when core threads time out", 0);
    }

    /** How many workers stay however long they are idle. */
    public int permanentWorkers() {
        return coreTimesOut ? 0 : core;
    }

    public Limits withSizes(int newCore, int newMaximum) {
        return new Limits(newCore, newMaximum, keepAliveNanos, coreTimesOut);
    }

    public Limits withKeepAlive(long nanos) {
        return new Limits(core, maximum, nanos, coreTimesOut);
    }

    public Limits withCoreTimeOut(boolean timesOut) {
        return new Limits(core, maximum, keepAliveNanos, timesOut);
    }
}
