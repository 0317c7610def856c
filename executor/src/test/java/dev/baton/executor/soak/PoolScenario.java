package dev.baton.executor.soak;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.baton.executor.PoolStats;
import dev.baton.executor.ThreadPoolExecutor;
import dev.baton.executor.soak.PoolRecipe.Feature;
import dev.baton.executor.soak.PoolRecipe.Policy;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slf4j.MDC;

/** Submitters use a random pool in every way, while a meddler resizes it and a shutdown may cut them short. */
final class PoolScenario implements Soak.Scenario {
    private enum Ending {
        /** Every job must settle before the shutdown, which could otherwise rescue a stranded one. */
        ONCE_SETTLED,
        SHUTDOWN,
        CLOSE,
        SHUTDOWN_NOW,
        STAGED
    }

    private static final String WORKER = "worker";
    private static final String CONTEXT_KEY = "job";

    private final Round round;
    private final PoolRecipe recipe;
    private final Ending ending;
    private final ThreadPoolExecutor pool;
    private final Queue<Job> jobs = new ConcurrentLinkedQueue<>();
    private final AtomicInteger contexts = new AtomicInteger();
    private final LongAdder tasksHeard = new LongAdder();
    private final LongAdder failuresHeard = new LongAdder();
    private final LongAdder failuresThrown = new LongAdder();
    private final LongAdder hooked = new LongAdder();
    private final LongAdder handedBack = new LongAdder();
    private volatile boolean stopping;

    PoolScenario(Round round) {
        this.round = round;
        recipe = PoolRecipe.random(round.setup());
        ending = round.setup().oneIn(2) ? Ending.ONCE_SETTLED : round.setup().pick(List.of(Ending.values()));
        pool = recipe.build(worker -> round.newThread(WORKER, worker), tasksHeard, failuresHeard, hooked);
    }

    @Override
    public void run() throws InterruptedException {
        Dice setup = round.setup();
        int each = setup.between(1, setup.pick(List.of(5, 50, 300)));
        List<Thread> submitters = round.start(
                setup.between(1, 4),
                "submitter",
                dice -> IntStream.range(0, each).forEach(i -> useOnce(dice)));
        List<Thread> meddlers = round.start(setup.between(0, 1), "meddler", this::meddle);
        round.interruptSome(submitters);
        if (ending == Ending.ONCE_SETTLED) {
            Round.join(submitters);
            Round.await(() -> jobs.stream().allMatch(Job::isSettled));
        } else {
            int threshold = setup.between(0, submitters.size() * each);
            Round.await(() -> contexts.get() >= threshold);
        }
        shutDown();
        Round.join(submitters);
        Round.join(meddlers);
        round.check(pool.awaitTermination(1, DAYS), "the pool terminates");
        audit();
    }

    private void shutDown() throws InterruptedException {
        stopping = ending == Ending.SHUTDOWN_NOW || ending == Ending.STAGED;
        switch (ending) {
            case ONCE_SETTLED, SHUTDOWN -> pool.shutdown();
            case CLOSE -> pool.close();
            case SHUTDOWN_NOW -> {
                List<Runnable> unstarted = pool.shutdownNow();
                recordHandedBack(unstarted);
                handedBack.add(unstarted.stream().filter(Job.class::isInstance).count());
                unstarted.stream().filter(Future.class::isInstance).forEach(task -> ((Future<?>) task).cancel(false));
            }
            case STAGED ->
                recordHandedBack(
                        pool.shutdownGracefully(Duration.ofNanos(round.setup().briefNanos()), Duration.ofDays(1))
                                .neverStarted());
        }
    }

    private static void recordHandedBack(List<Runnable> tasks) {
        tasks.stream().filter(Job.class::isInstance).map(Job.class::cast).forEach(Job::handedBack);
    }

    private void audit() {
        jobs.stream()
                .filter(job -> !job.balances())
                .findFirst()
                .ifPresent(job -> round.check(false, job + " met exactly one end"));
        round.check(pool.getPoolSize() == 0 && pool.getActiveCount() == 0, "no worker is left");
        round.check(pool.getQueue().isEmpty(), "the queue is empty");
        round.check(tasksHeard.sum() <= jobs.size(), "the listener hears of a task at most once");
        round.check(failuresHeard.sum() <= failuresThrown.sum(), "the listener hears of a failure at most once");
        PoolStats stats = pool.stats();
        round.check(
                stats.submitted() == stats.completed() + stats.failed() + stats.cancelled() + handedBack.sum(),
                stats + " adds up, with " + handedBack + " handed back");
        round.check(stats.submitted() <= jobs.size(), "no task is counted twice");
        round.check(
                !recipe.has(Feature.SUBCLASS) || hooked.sum() == pool.getCompletedTaskCount(),
                "afterExecute sees every completed task");
        round.check(
                !(pool.getQueue() instanceof MeteredQueue queue) || queue.balances(), "the queue's accounts balance");
        round.count("tasks", jobs.size());
    }

    private void useOnce(Dice dice) {
        // A task that a policy drops in silence can be accounted for only through its future.
        boolean dropsInSilence = recipe.has(Feature.QUEUE_TIMEOUT)
                || (recipe.policy() != Policy.ABORT
                        && !(recipe.policy() == Policy.CALLER_RUNS && ending == Ending.ONCE_SETTLED));
        String context = Integer.toString(contexts.incrementAndGet());
        MDC.put(CONTEXT_KEY, context);
        if (dice.oneIn(16)) {
            invoke(dice);
        } else if (dropsInSilence || dice.oneIn(2)) {
            submit(dice, 2, false);
        } else {
            execute(dice);
        }
        round.check(context.equals(MDC.get(CONTEXT_KEY)), "the submitter's context is intact");
        dice.dawdle();
    }

    private void execute(Dice dice) {
        Runnable work = work(dice.split(), 2);
        Job job = enrol(() -> {
            Thread thread = Thread.currentThread();
            round.check(
                    !thread.getName().equals(WORKER) || !thread.isInterrupted() || stopping,
                    "no interrupt leaks into the next task");
            work.run();
        });
        try {
            pool.execute(job);
            if (dice.oneIn(8) && pool.remove(job)) {
                handedBack.increment();
                job.handedBack();
            }
        } catch (RejectedExecutionException rejected) {
            rejected(job);
        } catch (PlannedFailure failure) {
            round.check(recipe.policy() == Policy.CALLER_RUNS, "only caller-runs shows a submitter its task's failure");
        }
    }

    private void submit(Dice dice, int depth, boolean alwaysWait) {
        Job job = enrol(work(dice.split(), depth));
        try {
            Future<Job> future = pool.submit((Callable<Job>) job);
            job.submittedAs(future);
            dice.dawdle();
            boolean cancelled = dice.oneIn(5) && future.cancel(dice.oneIn(2));
            round.check(!cancelled || future.isCancelled(), "a cancellation that succeeds is final");
            if (alwaysWait || dice.oneIn(3)) {
                awaitOutcome(job, future, cancelled, dice);
            }
        } catch (RejectedExecutionException rejected) {
            rejected(job);
        }
    }

    private void rejected(Job job) {
        job.handedBack();
        Thread thread = Thread.currentThread();
        boolean mayGiveUp =
                pool.isShutdown() || thread.isInterrupted() || thread.getName().equals(WORKER);
        round.check(mayGiveUp || !recipe.blocksForEver(), "back-pressure waits instead of rejecting");
    }

    private void awaitOutcome(Job job, Future<Job> future, boolean cancelled, Dice dice) {
        try {
            Job value = dice.oneIn(3) ? future.get(dice.briefNanos(), NANOSECONDS) : future.get();
            round.check(job.equals(value), "a future gives its own task's value");
        } catch (ExecutionException failure) {
            round.check(failure.getCause() instanceof PlannedFailure, "only planned failures: " + failure.getCause());
        } catch (CancellationException cancellation) {
            round.check(
                    cancelled || stopping || recipe.policy() != Policy.ABORT || recipe.has(Feature.QUEUE_TIMEOUT),
                    "a cancellation has a cause");
        } catch (InterruptedException | TimeoutException gaveUp) {
            // The audit still accounts for the job.
        }
    }

    private void invoke(Dice dice) {
        List<Job> batch = Stream.generate(() -> enrol(work(dice.split(), 0)))
                .limit(dice.between(1, 4))
                .toList();
        batch.forEach(Job::mayBeAbandoned);
        try {
            if (dice.oneIn(2)) {
                round.check(batch.contains(pool.invokeAny(batch)), "invokeAny gives one of its tasks' values");
                return;
            }
            List<Future<Job>> futures =
                    dice.oneIn(2) ? pool.invokeAll(batch) : pool.invokeAll(batch, dice.briefNanos(), NANOSECONDS);
            round.check(futures.stream().allMatch(Future::isDone), "invokeAll returns finished futures");
            IntStream.range(0, batch.size()).forEach(i -> batch.get(i).submittedAs(futures.get(i)));
        } catch (InterruptedException | ExecutionException | RejectedExecutionException abandoned) {
            // The audit still checks that none of the batch ran twice.
        }
    }

    /** A task's body, which may wait for subtasks down to {@code depth} levels, and may throw. */
    private Runnable work(Dice dice, int depth) {
        String context = MDC.get(CONTEXT_KEY);
        return () -> {
            round.check(
                    !recipe.has(Feature.CONTEXT) || context.equals(MDC.get(CONTEXT_KEY)),
                    "a task has its submitter's context");
            dice.dawdle();
            if (recipe.has(Feature.INLINE) && depth > 0 && dice.oneIn(3)) {
                submit(dice, depth - 1, true);
            }
            if (dice.oneIn(40)) {
                failuresThrown.increment();
                throw new PlannedFailure();
            }
        };
    }

    private Job enrol(Runnable body) {
        Job job = new Job(body);
        jobs.add(job);
        return job;
    }

    private void meddle(Dice dice) {
        for (int left = dice.between(1, 30); left > 0; left--) {
            int maximum = dice.between(1, PoolRecipe.MOST_WORKERS);
            switch (dice.between(0, 6)) {
                case 0 -> pool.setKeepAliveTime(dice.oneIn(2) ? DAYS.toNanos(1) : dice.briefNanos(), NANOSECONDS);
                case 1 -> pool.allowCoreThreadTimeOut(dice.oneIn(2));
                case 2 -> pool.prestartAllCoreThreads();
                case 3 -> pool.purge();
                case 4 -> round.check(pool.stats().completed() <= jobs.size(), "no more tasks complete than exist");
                default -> pool.resize(dice.between(0, maximum), maximum);
            }
            LockSupport.parkNanos(dice.briefNanos());
        }
    }

    @Override
    public String toString() {
        // Not the pool's own toString: that may need a lock which a hung thread holds.
        return "%s ending %s; unsettled: %s"
                .formatted(
                        recipe,
                        ending,
                        jobs.stream().filter(job -> !job.isSettled()).limit(5).toList());
    }
}
