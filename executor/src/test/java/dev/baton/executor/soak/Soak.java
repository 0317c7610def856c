package dev.baton.executor.soak;

import static java.util.concurrent.TimeUnit.MINUTES;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/**
 * Races time-outs, interrupts, cancellation, resizing and shutdown for as long as asked, and accounts for every permit,
 * element and task exactly once.
 *
 * <p>The time goes into many short rounds, because traffic hides a lost wake-up: it shows only when a round ends and
 * nobody is left to wake the sleeper. A round's seed fixes its scenario, its configuration and each thread's choices.
 */
public final class Soak {
    /** One round of work, which throws if its accounts do not balance. */
    interface Scenario {
        void run() throws Exception;
    }

    private static final List<Function<Round, Scenario>> SCENARIOS = List.of(
            LockScenario::new,
            ReadWriteLockScenario::new,
            SemaphoreScenario::new,
            LatchScenario::new,
            OneLockQueueScenario::new,
            KeyedScenario::new,
            StealingScenario::new,
            TimerScenario::new,
            TimerScenario::new,
            EventLoopScenario::new,
            QueueScenario::new,
            QueueScenario::new,
            PoolScenario::new,
            PoolScenario::new,
            PoolScenario::new,
            PoolScenario::new);

    /** To be turned off, since the pools would rightly log every planned failure. */
    static final Logger LOG = (Logger) LoggerFactory.getLogger("dev.baton");

    private Soak() {}

    /** Takes the minutes to run and, optionally, the seed of the first round. Each further round adds one to it. */
    public static void main(String[] arguments) throws InterruptedException {
        if (arguments.length < 1 || arguments.length > 2 || !(Double.parseDouble(arguments[0]) > 0)) {
            throw new IllegalArgumentException(
                    "Expected MINUTES above 0 and an optional SEED, got " + List.of(arguments));
        }
        double minutes = Double.parseDouble(arguments[0]);
        long seed = arguments.length == 2 ? Long.parseLong(arguments[1]) : System.currentTimeMillis();
        LOG.setLevel(Level.OFF);

        System.out.printf("Soak on JDK %s for %s minutes from seed %d%n", Runtime.version(), minutes, seed);
        Map<String, Long> totals = new TreeMap<>();
        for (int minute = 0; minute < minutes; minute++) {
            long end = System.nanoTime() + (long) (Math.min(1, minutes - minute) * MINUTES.toNanos(1));
            do {
                runRound(seed++, totals);
            } while (System.nanoTime() - end < 0);
            System.out.printf("Minute %d: %s%n", minute + 1, totals);
        }
        System.out.println("Soak passed");
    }

    /** Runs the round that {@code seed} describes, and adds what it accounted for to {@code totals}. */
    static void runRound(long seed, Map<String, Long> totals) throws InterruptedException {
        Round round = new Round(seed);
        round.run(round.setup().pick(SCENARIOS).apply(round));
        round.tally().forEach((what, count) -> totals.merge(what, count, Long::sum));
    }
}
