package dev.baton.examples.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class DriverTest {
    private final ExecutorService actors = Executors.newCachedThreadPool();
    private final AtomicBoolean faulted = new AtomicBoolean();

    @AfterEach
    void stopActors() {
        actors.shutdownNow();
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
        assertThat(Rows.full(true)).extracting(Row::name).doesNotHaveDuplicates();
    }

    @TestFactory
    Stream<DynamicTest> everyRowRunsOnBatonAndYieldsItsMetric() {
        return DynamicTest.stream(Rows.full(false).stream(), Row::name, row -> {
            try (Driver driver = Driver.of(row, Contender.BATON, new Work(10))) {
                assertThat(play(driver).results().get(row.workload().metric))
                        .isFinite()
                        .isNotNegative();
            }
        });
    }

    @Test
    void noticesALostItem() {
        Driver driver = new QueueDriver(
                Row.of(Subject.LINKED, Workload.PUT_TAKE, 2, 2), new Work(0), () -> new LinkedBlockingQueue<>() {
                    @Override
                    public void put(Long item) throws InterruptedException {
                        if (item != 1 || faulted.getAndSet(true)) {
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
                Row.of(Subject.LINKED, Workload.PUT_TAKE, 2, 2), new Work(0), () -> new LinkedBlockingQueue<>() {
                    @Override
                    public void put(Long item) throws InterruptedException {
                        super.put(item == 1 && !faulted.getAndSet(true) ? 2 : item);
                    }
                });
        assertThatIllegalStateException()
                .isThrownBy(() -> playUntilFaulted(driver))
                .withMessageContaining("checksum of items");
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
