package dev.baton.executor.soak;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** The threads of one scenario: starts them, disturbs them, and reports their failure or hang with the seed. */
final class Round {
    /** What one thread does. */
    interface Role {
        void play(Dice dice) throws Exception;
    }

    private static final Duration HANG = Duration.ofSeconds(45);

    private final long seed;
    private final Dice setup;
    private final boolean virtual;
    private final ThreadFactory factory;
    private final Queue<Thread> threads = new ConcurrentLinkedQueue<>();
    private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
    private final Map<String, Long> tally = new ConcurrentHashMap<>();

    Round(long seed) {
        this.seed = seed;
        setup = new Dice(seed);
        virtual = setup.oneIn(2) && Runtime.version().feature() >= 21;
        factory = virtual ? virtualThreads() : Thread::new;
    }

    private static ThreadFactory virtualThreads() {
        try {
            Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
            return (ThreadFactory) Class.forName("java.lang.Thread$Builder")
                    .getMethod("factory")
                    .invoke(builder);
        } catch (ReflectiveOperationException missing) {
            throw new IllegalStateException(missing);
        }
    }

    /** The choices of the thread that directs the scenario. */
    Dice setup() {
        return setup;
    }

    /** An unstarted thread that must end before the round does. What it throws fails the round, unless planned. */
    Thread newThread(String name, Runnable body) {
        Thread thread = factory.newThread(body);
        thread.setName(name);
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((failed, failure) -> {
            if (!(failure instanceof PlannedFailure)) {
                failures.add(failure);
            }
        });
        threads.add(thread);
        return thread;
    }

    @CanIgnoreReturnValue
    List<Thread> start(int count, String name, Role role) {
        List<Thread> started = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Dice dice = setup.split();
            started.add(newThread(name + "-" + i, () -> {
                try {
                    role.play(dice);
                } catch (Exception failure) {
                    failures.add(failure);
                }
            }));
        }
        started.forEach(Thread::start);
        return started;
    }

    /** In half of the rounds, interrupts the threads for a while. It stops early, so as not to rescue a sleeper. */
    void interruptSome(List<Thread> victims) {
        for (int left = setup.oneIn(2) ? setup.between(1, 40) : 0; left > 0; left--) {
            LockSupport.parkNanos(setup.briefNanos());
            setup.pick(victims).interrupt();
        }
    }

    static void join(List<Thread> threads) throws InterruptedException {
        for (Thread thread : threads) {
            thread.join();
        }
    }

    /** Has no time limit of its own: {@link #run} reports the hang. */
    static void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            LockSupport.parkNanos(100_000);
        }
    }

    /** Fails the round even where a future would swallow an exception. */
    void check(boolean holds, String claim) {
        if (!holds) {
            failures.add(new AssertionError("Not true: " + claim));
        }
    }

    void count(String what, long amount) {
        tally.merge(what, amount, Long::sum);
    }

    Map<String, Long> tally() {
        return tally;
    }

    void run(Soak.Scenario scenario) throws InterruptedException {
        Thread director = newThread("director", () -> {
            try {
                scenario.run();
            } catch (Exception failure) {
                failures.add(failure);
            }
        });
        director.start();
        long deadline = System.nanoTime() + HANG.toNanos();
        for (Thread alive = director; alive != null && failures.isEmpty(); alive = anyAlive()) {
            alive.join(100);
            if (alive.isAlive() && System.nanoTime() - deadline > 0) {
                failures.add(new TimeoutException("The round hangs"));
            }
        }
        if (!failures.isEmpty()) {
            throw new AssertionError(report(scenario), failures.peek());
        }
        count(virtual ? "rounds on virtual threads" : "rounds on platform threads", 1);
    }

    private Thread anyAlive() {
        return threads.stream().filter(Thread::isAlive).findFirst().orElse(null);
    }

    private String report(Soak.Scenario scenario) {
        StringBuilder report = new StringBuilder("Seed %d failed%s: %s%n%s"
                .formatted(seed, virtual ? " on virtual threads" : "", failures.peek(), scenario));
        for (Thread thread : threads) {
            if (thread.isAlive()) {
                report.append("\n\n").append(thread.getName()).append(' ').append(thread.getState());
                Arrays.stream(thread.getStackTrace())
                        .forEach(frame -> report.append("\n    at ").append(frame));
            }
        }
        return report.toString();
    }
}
