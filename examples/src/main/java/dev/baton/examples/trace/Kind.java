package dev.baton.examples.trace;

import java.util.Locale;

/** The kinds of pool, which differ in where accepted work waits. */
enum Kind {
    PLAIN("ThreadPoolExecutor", "queue depth"),
    STEALING("WorkStealingPool", "tasks waiting"),
    SCHEDULED("ScheduledThreadPoolExecutor", "timers pending"),
    KEYED("KeyedExecutor on a ThreadPoolExecutor", "pool's queue depth"),
    EVENT_LOOPS("EventLoopGroup", "waiting, all loops");

    final String title;
    final String depthTitle;

    Kind(String title, String depthTitle) {
        this.title = title;
        this.depthTitle = depthTitle;
    }

    /** The spelling on the command line. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
