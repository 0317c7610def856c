package dev.baton.examples.compare.driver;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;

/**
 * The CPU time and allocation so far of every live Java thread but the caller. The process's CPU time would include
 * the compiler's, and ticks in steps of 10 ms.
 */
record Usage(long cpuNanos, long bytes) {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    @SuppressWarnings("deprecation") // Thread.threadId() needs JDK 19.
    static Usage ofOtherThreads() {
        long caller = Thread.currentThread().getId();
        long[] others = Arrays.stream(THREADS.getAllThreadIds())
                .filter(id -> id != caller)
                .toArray();
        return new Usage(total(THREADS.getThreadCpuTime(others)), total(THREADS.getThreadAllocatedBytes(others)));
    }

    /** A thread that has just ended reads -1. */
    private static long total(long[] readings) {
        return Arrays.stream(readings).filter(reading -> reading > 0).sum();
    }
}
