package dev.baton.examples.compare.driver;

import dev.baton.examples.compare.row.Contender;
import dev.baton.examples.compare.row.Labels;
import dev.baton.examples.compare.row.Row;
import dev.baton.examples.compare.row.Subject;
import dev.baton.examples.compare.row.Variant;
import dev.baton.examples.compare.row.Workload;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;

/**
 * The one JMH benchmark: its parameters are a row and a contender, and each iteration is a round. JMH's own score is
 * only how long the round took; the figures per operation are the secondary results of {@link RoundProfiler}.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls setUp.
public class RoundBenchmark {
    /** Warm-up rounds are short and many, so that the compiler has seen a round end before it compiles the loops. */
    public static final int WARM_UP_ROUND_MILLIS = 40;

    @Param("baton")
    public String contender;

    @Param("lock")
    public String subject;

    @Param("acquire")
    public String workload;

    @Param("plain")
    public String variant;

    @Param("1")
    public int threads;

    @Param("0")
    public int partners;

    @Param("0")
    public int capacity;

    @Param("0")
    public int size;

    @Param("0")
    public int workNanos;

    @Param("0")
    public long workTokens;

    @Param("0")
    public int intervalMicros;

    @Param("100")
    public long roundMillis;

    private ExecutorService actors;
    private Driver driver;

    /** Sets the parameters from which {@link #setUp} rebuilds the row in the fork. */
    public static void describe(
            ChainedOptionsBuilder options, Row row, Contender contender, Work work, long roundMillis) {
        options.param("contender", Labels.of(contender))
                .param("subject", Labels.of(row.subject()))
                .param("workload", Labels.of(row.workload()))
                .param("variant", Labels.of(row.variant()))
                .param("threads", String.valueOf(row.threads()))
                .param("partners", String.valueOf(row.partners()))
                .param("capacity", String.valueOf(row.capacity()))
                .param("size", String.valueOf(row.size()))
                .param("workNanos", String.valueOf(row.workNanos()))
                .param("workTokens", String.valueOf(work.tokens()))
                .param("intervalMicros", String.valueOf(row.intervalMicros()))
                .param("roundMillis", String.valueOf(roundMillis));
    }

    @Setup
    public void setUp() throws Exception {
        Row row = new Row(
                Labels.parse(Subject.class, subject),
                Labels.parse(Workload.class, workload),
                Labels.parse(Variant.class, variant),
                threads,
                partners,
                capacity,
                size,
                workNanos,
                intervalMicros);
        // Platform threads outlive a round, so that their CPU time can be read after it. Virtual ones need JDK 21.
        actors = row.variant() == Variant.VIRTUAL
                ? (ExecutorService) Executors.class
                        .getMethod("newVirtualThreadPerTaskExecutor")
                        .invoke(null)
                : Executors.newCachedThreadPool();
        driver = Driver.of(row, Labels.parse(Contender.class, contender), new Work(workTokens));
    }

    @Benchmark
    public void round(IterationParams iteration) throws Exception {
        boolean warmUp = iteration.getType() == IterationType.WARMUP;
        Round round = new Round(actors, Duration.ofMillis(warmUp ? WARM_UP_ROUND_MILLIS : roundMillis), warmUp);
        driver.play(round);
        RoundProfiler.publish(round.results());
    }

    @TearDown
    public void tearDown() {
        driver.close();
        actors.shutdownNow();
    }
}
