package dev.baton.examples.compare.driver;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.baton.examples.EarlierPools;
import dev.baton.examples.compare.row.Contender;
import dev.baton.examples.compare.row.Row;
import dev.baton.examples.compare.row.Rows;
import dev.baton.examples.compare.row.Subject;
import dev.baton.examples.compare.row.Variant;
import dev.baton.examples.compare.row.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class DriverTest {
    private static final int JDK = Runtime.version().feature();

    private final ExecutorService actors = Executors.newCachedThreadPool();
    private final AtomicBoolean faulted = new AtomicBoolean();

    @AfterEach
    void stopActors() {
        actors.shutdownNow();
        eventually("the actors end", actors::isTerminated);
    }

    private Round play(Driver driver) throws Exception {
        Round round = new Round(actors, Duration.ofMillis(2), false);
        driver.play(round);
        return round;
    }

    /** A round may end before any actor is scheduled, so it can take several to reach the fault. */
    private void playUntilFaulted(Driver driver) throws Exception {
        try (driver) {
            while (!faulted.get()) {
                play(driver);
            }
        }
    }

    @Test
    void rowsHaveDistinctNames() {
        assertThat(Rows.full(25)).extracting(Row::name).doesNotHaveDuplicates();
    }

    /** Rows that differ only in their numbers run the same code, so the first of each kind stands for the rest. */
    @TestFactory
    Stream<DynamicTest> everyKindOfRowRunsOnBatonAndYieldsItsMetric() {
        Set<List<?>> seen = new HashSet<>();
        return Rows.full(17).stream()
                .filter(row -> seen.add(List.of(row.subject(), row.workload(), row.variant(), row.isBounded())))
                .map(row -> runs(row, Contender.BATON));
    }

    @TestFactory
    Stream<DynamicTest> everyContenderRunsARowOfEachClassThatItEnters() {
        Set<List<?>> seen = new HashSet<>();
        return Rows.full(17).stream()
                .flatMap(row -> Contender.of(row, JDK).stream()
                        .filter(contender ->
                                contender != Contender.BATON && seen.add(List.of(row.subject(), contender)))
                        .map(contender -> runs(row, contender)));
    }

    private DynamicTest runs(Row row, Contender contender) {
        return DynamicTest.dynamicTest(row.name() + ": " + contender, () -> {
            // A thread that ended during the round would take its processor time and bytes out of the totals.
            EarlierPools.awaitGone();
            // A standing crowd of timers would only add a full collection.
            int size = row.workload() == Workload.FOOTPRINT || row.subject() != Subject.SCHEDULED ? 5000 : 0;
            try (Driver driver = Driver.of(row.withSize(Math.min(row.size(), size)), contender, new Work(10))) {
                assertThat(play(driver).results().get(row.workload().metric))
                        .isFinite()
                        .isNotNegative();
            }
        });
    }

    @Test
    void noticesALostItem() {
        Driver driver = new QueueDriver(
                Row.of(Subject.LINKED, Workload.PUT_TAKE, 2, 2), Work.NONE, () -> new LinkedBlockingQueue<>() {
                    @Override
                    public void put(Item item) throws InterruptedException {
                        if (item.value() != 1 || faulted.getAndSet(true)) {
                            super.put(item);
                        }
                    }
                });
        assertThatIllegalStateException()
                .isThrownBy(() -> playUntilFaulted(driver))
                .withMessageContaining("number of items");
    }

    @Test
    void noticesOneItemInPlaceOfAnother() {
        Driver driver = new QueueDriver(
                Row.of(Subject.LINKED, Workload.PUT_TAKE, 2, 2), Work.NONE, () -> new LinkedBlockingQueue<>() {
                    @Override
                    public void put(Item item) throws InterruptedException {
                        super.put(item.value() == 1 && !faulted.getAndSet(true) ? new Item(2) : item);
                    }
                });
        assertThatIllegalStateException()
                .isThrownBy(() -> playUntilFaulted(driver))
                .withMessageContaining("checksum of items");
    }

    @Test
    void noticesItemsOutOfOrder() {
        Driver driver = new QueueDriver(
                Row.of(Subject.LINKED, Workload.PUT_TAKE, 1, 1), Work.NONE, () -> new LinkedBlockingQueue<>() {
                    private Item held;

                    @Override
                    public void put(Item item) throws InterruptedException {
                        if (held == null && !item.isEnd() && !faulted.get()) {
                            held = item;
                            return;
                        }
                        List<Item> items = new ArrayList<>(List.of(item));
                        if (held != null) {
                            items.add(item.isEnd() ? 0 : 1, held);
                            faulted.set(!item.isEnd());
                            held = null;
                        }
                        addAll(items);
                    }
                });
        assertThatIllegalStateException()
                .isThrownBy(() -> playUntilFaulted(driver))
                .withMessageContaining("out of order");
    }

    /** Runs tasks on the caller's thread, but the very first one after the second. */
    private Executor swappingTheFirstTwo() {
        AtomicReference<Runnable> first = new AtomicReference<>();
        return task -> {
            if (!first.compareAndSet(null, task)) {
                task.run();
                if (!faulted.getAndSet(true)) {
                    first.get().run();
                }
            }
        };
    }

    @Test
    void noticesAKeysTasksOutOfOrder() {
        Executor lane = swappingTheFirstTwo();
        Driver driver = new KeyedDriver(
                Row.of(Subject.KEYED, Workload.IN_ORDER, 1, 1).withSize(1),
                new Lanes((key, task) -> lane.execute(task), () -> {}));
        assertThatIllegalStateException()
                .isThrownBy(() -> playUntilFaulted(driver))
                .withMessage("task 1 of key 0 ran after 0 others");
    }

    @Test
    void noticesAMessageThatOvertakesAnother() {
        ExecutorService loop = Executors.newSingleThreadExecutor();
        AtomicBoolean delayed = new AtomicBoolean();
        // Every other message waits its turn on the first loop's thread, while the rest run at once.
        Executor delaying = message -> {
            if (!delayed.getAndSet(!delayed.get())) {
                loop.execute(message);
            } else {
                message.run();
            }
        };
        Driver driver = new EventLoopDriver(
                Row.of(Subject.EVENT_LOOP, Workload.HAND_OFF, 2, 0).withSize(64),
                new Loops(List.of(loop, delaying), loop::shutdownNow));
        assertThatIllegalStateException()
                .isThrownBy(() -> playUntilFaulted(driver))
                .withMessageContaining("out of order");
    }

    private void assertTimersFail(ScheduledThreadPoolExecutor pool, String complaint) {
        Row row = Row.of(Subject.SCHEDULED, Workload.FIRE, 1, 0);
        assertThatIllegalStateException()
                .isThrownBy(() -> playUntilFaulted(new TimerDriver(row, () -> new Scheduler.Standard(pool, true))))
                .withMessageContaining(complaint);
    }

    @Test
    void noticesATimerThatFiresEarly() {
        ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(1) {
            @Override
            public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
                task.run();
                return null;
            }
        };
        assertTimersFail(pool, "ns early");
    }

    @Test
    void noticesTimersOutOfOrder() {
        ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(1) {
            @Override
            public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
                return super.schedule(task, unit.toMillis(delay) == 0 ? 20 : 1, TimeUnit.MILLISECONDS);
            }
        };
        assertTimersFail(pool, "earlier deadline");
    }

    @Test
    void noticesATaskWithoutItsContext() {
        Row row = Row.of(Subject.POOL, Workload.EXECUTE, 1, 1).with(Variant.MDC);
        assertThatIllegalStateException()
                .isThrownBy(() -> playUntilFaulted(new PoolDriver(row, Executors.newFixedThreadPool(1), Work.NONE)))
                .withMessageContaining("MDC");
    }

    @Test
    void noticesATaskThatRanTwice() {
        ExecutorService pool = new ThreadPoolExecutor(1, 1, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>()) {
            @Override
            protected void beforeExecute(Thread worker, Runnable task) {
                if (!faulted.getAndSet(true)) {
                    task.run();
                }
            }
        };
        Driver driver = new PoolDriver(Row.of(Subject.POOL, Workload.EXECUTE, 1, 1), pool, new Work(0));
        assertThatIllegalStateException()
                .isThrownBy(() -> playUntilFaulted(driver))
                .withMessageContaining("number of tasks");
    }
}
