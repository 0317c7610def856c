package dev.baton.executor.soak;

import dev.baton.executor.KeyedExecutor;
import dev.baton.executor.KeyedStats;
import dev.baton.executor.PoolBuilder;
import dev.baton.executor.PoolStats;
import dev.baton.executor.RejectedExecutionHandler;
import dev.baton.executor.ThreadPoolExecutor;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Keyed tasks race limits, rejection policies, cancellation and shutdown. Each ends once, alone and in order. */
final class KeyedScenario implements Soak.Scenario {
    private static final int MOST_SUBMITTERS = 4;

    /** What belongs to one key. The array is plain: the executor has to publish it. */
    private static final class Account {
        final AtomicBoolean inUse = new AtomicBoolean();
        final int[] lastOfSubmitter = new int[MOST_SUBMITTERS];
    }

    private final Round round;
    private final boolean drops;
    private final ThreadPoolExecutor pool;
    private final KeyedExecutor<Account> keyed;
    private final List<Account> accounts;
    private final AtomicInteger submitters = new AtomicInteger();
    private final AtomicInteger attempts = new AtomicInteger();
    private final Queue<Future<?>> futures = new ConcurrentLinkedQueue<>();
    private final Queue<Future<?>> uncancelled = new ConcurrentLinkedQueue<>();

    KeyedScenario(Round round) {
        this.round = round;
        Dice setup = round.setup();
        drops = setup.oneIn(3);
        RejectedExecutionHandler policy = setup.pick(
                drops
                        ? List.of(new ThreadPoolExecutor.DiscardPolicy(), new ThreadPoolExecutor.DiscardOldestPolicy())
                        : List.of(new ThreadPoolExecutor.AbortPolicy(), new ThreadPoolExecutor.CallerRunsPolicy()));
        PoolBuilder settings = ThreadPoolExecutor.builder()
                .corePoolSize(setup.between(1, 4))
                .queueCapacity(setup.pick(List.of(0, 1, 4, 1024)))
                .threadFactory(worker -> round.newThread("worker", worker))
                .rejectionHandler(policy);
        pool = settings.build();
        KeyedExecutor.Builder builder = KeyedExecutor.builder(pool);
        if (setup.oneIn(2)) {
            builder.capacityPerKey(setup.between(1, 8));
        }
        if (setup.oneIn(2)) {
            builder.totalCapacity(setup.between(1, 16));
        }
        if (setup.oneIn(2)) {
            builder.blockWhenFull(setup.oneIn(2) ? Duration.ofDays(1) : Duration.ofNanos(setup.briefNanos()));
        }
        keyed = builder.build();
        accounts = Stream.generate(Account::new)
                .limit(setup.pick(List.of(1, 2, 8, 100)))
                .toList();
    }

    @Override
    public void run() throws InterruptedException {
        Dice setup = round.setup();
        int each = setup.between(1, 400);
        List<Thread> threads = round.start(setup.between(1, MOST_SUBMITTERS), "submitter", dice -> {
            int submitter = submitters.getAndIncrement();
            for (int number = 1; number <= each; number++) {
                submit(submitter, number, dice);
            }
        });
        int all = threads.size() * each;
        int stopAt = setup.oneIn(2) ? all : setup.between(0, all);
        round.interruptSome(threads);
        Round.await(() -> attempts.get() >= stopAt);
        boolean abruptly = setup.oneIn(3);
        if (abruptly) {
            pool.shutdownNow();
        } else {
            pool.shutdown();
        }
        Round.join(threads);
        Round.await(pool::isTerminated);

        KeyedStats stats = keyed.stats();
        round.check(stats.keys() == 0 && stats.running() == 0 && stats.queued() == 0, "no lane is left");
        round.check(
                stats.completed() + stats.failed() + stats.cancelled() + stats.rejected() == all,
                "each task is counted once");
        round.check(futures.stream().allMatch(Future::isDone), "every future has ended");
        // Caller-runs drops what it is given as the pool shuts down.
        boolean mayDrop = drops || abruptly || stopAt < all;
        round.check(mayDrop || uncancelled.stream().noneMatch(Future::isCancelled), "every accepted task ran");
        PoolStats turns = pool.stats();
        round.check(
                abruptly || turns.submitted() == turns.completed() + turns.failed() + turns.cancelled(),
                "the pool's counts add up");
        round.count("keyed tasks", all);
    }

    private void submit(int submitter, int number, Dice dice) {
        Account account = dice.pick(accounts);
        Dice ofTask = dice.split();
        try {
            Future<?> future = keyed.submit(account, () -> work(account, submitter, number, ofTask));
            futures.add(future);
            if (dice.oneIn(16)) {
                future.cancel(dice.oneIn(2));
            } else {
                uncancelled.add(future);
            }
        } catch (RejectedExecutionException expected) {
            Thread.interrupted();
        }
        attempts.incrementAndGet();
        dice.dawdle();
    }

    private void work(Account account, int submitter, int number, Dice dice) {
        round.check(!account.inUse.getAndSet(true), "a key's tasks run one at a time");
        round.check(account.lastOfSubmitter[submitter] < number, "a key's tasks run once and in order");
        dice.dawdle();
        account.inUse.set(false);
        account.lastOfSubmitter[submitter] = number;
        if (dice.oneIn(64)) {
            throw new PlannedFailure();
        }
    }

    @Override
    public String toString() {
        return "%s over %d keys on %s with %s"
                .formatted(keyed, accounts.size(), pool, pool.getRejectedExecutionHandler());
    }
}
