package dev.baton.examples.compare.driver;

import org.openjdk.jmh.infra.Blackhole;

/**
 * A fixed amount of computing. It counts steps instead of watching the clock, which would credit a thread with the
 * time that it spends descheduled.
 */
public record Work(long tokens) {
    static final Work NONE = new Work(0);

    public void perform() {
        if (tokens > 0) {
            Blackhole.consumeCPU(tokens);
        }
    }

    /** Measures this machine. It is done once, outside the forks, so that every contender gets the same work. */
    public static double tokensPerNanosecond() {
        int tokens = 10_000;
        long fastest = Long.MAX_VALUE;
        for (int attempt = 0; attempt < 10_000; attempt++) {
            long start = System.nanoTime();
            Blackhole.consumeCPU(tokens);
            fastest = Math.min(fastest, System.nanoTime() - start);
        }
        return (double) tokens / fastest;
    }
}
