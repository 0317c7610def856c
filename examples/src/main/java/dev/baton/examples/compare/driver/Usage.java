package dev.baton.examples.compare.driver;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * The CPU time and allocation so far of every live Java thread but the caller, by id. The process's CPU time would
 * include the compiler's, and ticks in steps of 10 ms.
 */
record Usage(Map<Long, Long> cpuNanos, Map<Long, Long> bytes) {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    @SuppressWarnings("deprecation") // Thread.threadId() needs JDK 19.
    static Usage ofOtherThreads() {
        long caller = Thread.currentThread().getId();
        long[] others = Arrays.stream(THREADS.getAllThreadIds())
                .filter(id -> id != caller)
                .toArray();
        return new Usage(
                byId(others, THREADS.getThreadCpuTime(others)), byId(others, THREADS.getThreadAllocatedBytes(others)));
    }

    long cpuNanosSince(Usage earlier) {
        return rise(earlier.cpuNanos, cpuNanos);
    }

    long bytesSince(Usage earlier) {
        return rise(earlier.bytes, bytes);
    }

    private static Map<Long, Long> byId(long[] ids, long[] readings) {
        Map<Long, Long> byId = new HashMap<>();
        for (int index = 0; index < ids.length; index++) {
            byId.put(ids[index], readings[index]);
        }
        return byId;
    }

    /** Thread by thread, or one that ended in between would take its whole past out of the total. Such a one reads -1. */
    private static long rise(Map<Long, Long> before, Map<Long, Long> after) {
        return after.entrySet().stream()
                .mapToLong(reading -> Math.max(0, reading.getValue() - before.getOrDefault(reading.getKey(), 0L)))
                .sum();
    }
}
