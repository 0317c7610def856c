package dev.baton.executor;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The limits for one key and in total, with rejection and with blocking. */
@Timeout(60)
class KeyedLimitsTest extends FeatureScenario {
    private final Queue<Runnable> turns = new ConcurrentLinkedQueue<>();
    private final KeyedExecutor.Builder builder = KeyedExecutor.builder(turns::add);

    private void runTurns() {
        while (!turns.isEmpty()) {
            turns.remove().run();
        }
    }

    /** Returns once another thread is waiting for room. */
    private static Future<Boolean> block(KeyedExecutor<String> keyed, String key) {
        FutureTask<Boolean> submission = new FutureTask<>(() -> keyed.execute(key, NOTHING), true);
        Thread thread = new Thread(submission);
        thread.setDaemon(true);
        thread.start();
        eventually("the submitter blocks", () -> thread.getState() == Thread.State.TIMED_WAITING);
        return submission;
    }

    @Test
    void eachLimitRejectsAndSaysWhich() {
        KeyedExecutor<String> keyed = builder.capacityPerKey(2).totalCapacity(3).build();
        for (int round = 0; round < 2; round++) {
            keyed.execute("a", NOTHING);
            keyed.execute("a", NOTHING);
            assertThatThrownBy(() -> keyed.execute("a", NOTHING))
                    .isInstanceOf(RejectedExecutionException.class)
                    .hasMessage("Task for key a rejected: the limit is 2 queued tasks for one key");
            keyed.execute("b", NOTHING);
            assertThatThrownBy(() -> keyed.execute("c", NOTHING))
                    .hasMessage("Task for key c rejected: the limit is 3 queued tasks in total");
            assertThat(keyed.stats().keys()).isEqualTo(2);
            runTurns();
        }
        assertThat(keyed.stats()).isEqualTo(new KeyedStats(0, 0, 0, 6, 0, 0, 4));
    }

    @Test
    void aTaskGivesUpItsPlaceAsItStartsOrIsDropped() {
        KeyedExecutor<String> keyed = builder.capacityPerKey(1).totalCapacity(1).build();
        keyed.execute("k", NOTHING);
        ((Future<?>) turns.remove()).cancel(false);
        keyed.execute("k", () -> keyed.execute("k", NOTHING));
        runTurns();
        assertThat(keyed.stats()).isEqualTo(new KeyedStats(0, 0, 0, 2, 0, 1, 0));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aBlockedSubmitterGoesOnOnceThereIsRoom(boolean perKey) throws Exception {
        KeyedExecutor<String> keyed = (perKey ? builder.capacityPerKey(1) : builder.totalCapacity(1))
                .blockWhenFull()
                .build();
        keyed.execute("k", NOTHING);
        Future<Boolean> blocked = block(keyed, "k");
        assertThat(keyed.stats().queued()).isOne();
        runTurns();
        assertThat(blocked.get()).isTrue();
        runTurns();
        assertThat(keyed.stats().completed()).isEqualTo(2);
    }

    @Test
    void aSubmitterBlockedOnOneKeyKeepsNoOtherOut() throws Exception {
        KeyedExecutor<String> keyed =
                builder.capacityPerKey(1).totalCapacity(2).blockWhenFull().build();
        keyed.execute("slow", NOTHING);
        Future<Boolean> blocked = block(keyed, "slow");
        keyed.execute("other", NOTHING);
        assertThat(blocked).isNotDone();
        runTurns();
        assertThat(blocked.get()).isTrue();
    }

    @Test
    void aTimeOutAnInterruptOrAShutdownEndsTheWait() {
        KeyedExecutor<String> timed =
                builder.totalCapacity(1).blockWhenFull(Duration.ofMillis(2)).build();
        timed.execute("k", NOTHING);
        assertThatThrownBy(() -> timed.execute("k", NOTHING)).hasMessageEndingWith("no room came within 2 ms");

        ExecutorService jdk = Executors.newSingleThreadExecutor();
        jdk.execute(this::waitAtGate);
        KeyedExecutor<String> keyed =
                KeyedExecutor.builder(jdk).capacityPerKey(1).blockWhenFull().build();
        keyed.execute("k", NOTHING);
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> keyed.execute("k", NOTHING)).hasMessageEndingWith("was interrupted");
        assertThat(Thread.interrupted()).isTrue();

        Future<Boolean> blocked = block(keyed, "k");
        jdk.shutdownNow();
        assertThatThrownBy(blocked::get).hasMessageEndingWith("the executor is shut down");
    }

    @Test
    void aKeyedTaskNeverBlocks() {
        KeyedExecutor<String> keyed = builder.capacityPerKey(1).blockWhenFull().build();
        Future<?> task = keyed.submit("k", () -> {
            keyed.execute("k", NOTHING);
            keyed.execute("k", NOTHING);
        });
        runTurns();
        assertThatThrownBy(task::get).hasMessageEndingWith("the executor's own threads do not wait for room");
    }

    @Test
    void aWorkerOfThePoolNeverBlocks() {
        ThreadPoolExecutor pool = start(threads(1));
        KeyedExecutor<String> keyed =
                KeyedExecutor.builder(pool).totalCapacity(1).blockWhenFull().build();
        Future<?> task = pool.submit(() -> {
            keyed.execute("a", NOTHING);
            keyed.execute("b", NOTHING);
        });
        assertThatThrownBy(task::get).hasMessageEndingWith("the executor's own threads do not wait for room");
    }
}
