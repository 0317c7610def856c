package dev.baton.executor.soak;

import dev.baton.executor.PoolBuilder;
import dev.baton.executor.PoolStats;
import dev.baton.executor.TaskDecorator;
import dev.baton.executor.ThreadPoolExecutor;
import dev.baton.executor.WorkStealingPool;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Recursions and bursts on a work-stealing pool, while tasks are cancelled or removed and workers come and go. */
final class StealingScenario implements Soak.Scenario {
    private final Round round;
    private final WorkStealingPool pool;
    private final Queue<Once> accepted = new ConcurrentLinkedQueue<>();
    private final AtomicLong handedBack = new AtomicLong();

    /** Must be run or handed back, once. */
    private record Once(AtomicInteger endings, boolean killsWorker) implements Runnable {
        @Override
        public void run() {
            endings.incrementAndGet();
            if (killsWorker) {
                throw new PlannedFailure();
            }
        }
    }

    StealingScenario(Round round) {
        this.round = round;
        Dice setup = round.setup();
        PoolBuilder settings = ThreadPoolExecutor.builder()
                .corePoolSize(setup.between(1, 6))
                .unboundedQueue()
                .threadFactory(worker -> round.newThread("worker", worker));
        if (setup.oneIn(3)) {
            settings.allowCoreThreadTimeOut().keepAlive(Duration.ofNanos(setup.briefNanos()));
        }
        if (setup.oneIn(3)) {
            settings.taskDecorator(TaskDecorator.mdc());
        }
        pool = new WorkStealingPool(settings);
    }

    @Override
    public void run() throws InterruptedException {
        Dice setup = round.setup();
        List<Thread> callers = round.start(setup.between(1, 3), "caller", this::call);
        if (setup.oneIn(2)) {
            LockSupport.parkNanos(8 * setup.briefNanos());
            if (setup.oneIn(2)) {
                pool.shutdown();
            } else {
                pool.shutdownNow().forEach(this::handBack);
            }
        }
        Round.join(callers);
        pool.close();

        round.check(accepted.stream().allMatch(task -> task.endings.get() == 1), "each task ends once");
        PoolStats stats = pool.stats();
        long ended = stats.completed() + stats.failed() + stats.cancelled();
        round.check(stats.submitted() == ended + handedBack.get(), "the counts add up");
        round.count("tasks on work-stealing pools", ended);
    }

    private void handBack(Runnable task) {
        if (task instanceof Future<?> future) {
            // Releases its waiter, and the pool counts it.
            future.cancel(false);
            return;
        }
        handedBack.incrementAndGet();
        if (task instanceof Once once) {
            once.endings.incrementAndGet();
        }
    }

    private void call(Dice dice) throws InterruptedException {
        for (int left = dice.between(1, 12); left > 0; left--) {
            Dice own = dice.split();
            int size = dice.between(1, 300);
            try {
                switch (dice.between(0, 3)) {
                    case 0 -> round.check(forkJoin(size, own) == size, "forkJoin counts each leaf once");
                    case 1 -> round.check(pool.submit(() -> submit(size, own)).get() == size, "so does get");
                    case 2 -> pool.submit(() -> burst(size, own)).get();
                    default -> {
                        int workers = dice.between(1, 6);
                        pool.resize(workers, workers);
                    }
                }
            } catch (ExecutionException | RejectedExecutionException | CancellationException cutShort) {
                round.check(pool.isShutdown(), "only a shutdown ends a call early, not " + cutShort);
            }
        }
    }

    private int forkJoin(int leaves, Dice dice) {
        if (leaves == 1) {
            dice.dawdle();
            return 1;
        }
        int left = dice.between(1, leaves - 1);
        Dice other = dice.split();
        return pool.forkJoin(() -> forkJoin(left, dice), () -> forkJoin(leaves - left, other), Integer::sum);
    }

    /** The interrupt of a cancelled sibling must not reach this task, whose {@code get} would then throw. */
    private int submit(int leaves, Dice dice) throws InterruptedException, ExecutionException {
        if (leaves < 8) {
            return forkJoin(leaves, dice);
        }
        int left = dice.between(1, leaves - 1);
        Dice other = dice.split();
        Future<Integer> right = pool.submit(() -> submit(leaves - left, other));
        if (dice.oneIn(4)) {
            long nanos = dice.briefNanos();
            Future<?> doomed = pool.submit(() -> LockSupport.parkNanos(nanos));
            pool.execute(() -> doomed.cancel(true));
            try {
                doomed.get();
            } catch (CancellationException expected) {
                round.count("awaited tasks cancelled", 1);
            }
        }
        return submit(left, dice) + right.get();
    }

    private void burst(int size, Dice dice) {
        List<Once> tasks = new ArrayList<>();
        while (tasks.size() < size) {
            Once task = new Once(new AtomicInteger(), dice.oneIn(200));
            pool.execute(task);
            accepted.add(task);
            tasks.add(task);
            Once unwanted = dice.pick(tasks);
            if (dice.oneIn(16) && pool.remove(unwanted)) {
                handBack(unwanted);
            }
        }
    }

    @Override
    public String toString() {
        return pool.stats() + ", handed back " + handedBack;
    }
}
