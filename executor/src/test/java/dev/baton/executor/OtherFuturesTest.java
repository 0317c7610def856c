package dev.baton.executor;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.ForwardingFuture;
import com.google.common.util.concurrent.MoreExecutors;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableFuture;
import org.junit.jupiter.api.Test;

/** Futures of other libraries, and the pool's own {@code CompletableFuture}s. */
class OtherFuturesTest extends FeatureScenario {
    private final List<String> heard = new CopyOnWriteArrayList<>();
    private final PoolBuilder listening =
            threads(1).failureListener((task, failure) -> heard.add(failure.getMessage()));

    private static String fail(String message) {
        throw new IllegalStateException(message);
    }

    @Test
    void aFailureInsideAnotherLibrarysFutureIsCountedAndReported() {
        ThreadPoolExecutor pool = start(listening);
        Future<String> guava = MoreExecutors.listeningDecorator(pool).submit(() -> {
            Thread.currentThread().interrupt();
            return fail("guava");
        });
        pool.execute(new java.util.concurrent.FutureTask<>(() -> fail("jdk")));
        pool.execute(new java.util.concurrent.FutureTask<>(() -> "fine"));
        pool.close();
        assertThatThrownBy(guava::get).hasRootCauseMessage("guava");
        assertThat(heard).containsExactly("guava", "jdk");
        assertThat(pool.stats())
                .extracting(PoolStats::completed, PoolStats::failed)
                .containsExactly(1L, 2L);
    }

    @Test
    void aFutureAroundOneOfOursReportsItsFailureOnce() {
        class Around<T> extends ForwardingFuture.SimpleForwardingFuture<T> implements RunnableFuture<T> {
            Around(RunnableFuture<T> inner) {
                super(inner);
            }

            @Override
            public void run() {
                ((Runnable) delegate()).run();
            }
        }
        ThreadPoolExecutor pool = manage(new ThreadPoolExecutor(listening) {
            @Override
            protected <T> RunnableFuture<T> newTaskFor(Callable<T> callable) {
                return new Around<>(super.newTaskFor(callable));
            }
        });
        assertThatThrownBy(pool.submit(() -> fail("once"))::get).hasRootCauseMessage("once");
        pool.close();
        assertThat(heard).containsExactly("once");
        assertThat(pool.stats().failed()).isEqualTo(1);
    }

    @Test
    void whatAShutdownAbandonsEnds() {
        ThreadPoolExecutor pool = start(listening);
        occupy(pool);
        Future<?> guava = MoreExecutors.listeningDecorator(pool).submit(NOTHING);
        CompletableFuture<?> stage = pool.runAsync(NOTHING);
        CompletableFuture<?> dependent = stage.thenRun(NOTHING);
        pool.shutdownGracefully(Duration.ZERO, Duration.ofSeconds(20));
        assertThat(List.of(guava, stage)).allMatch(Future::isCancelled);
        assertThatThrownBy(dependent::join).rootCause().hasMessageContaining("shut down");
        assertThat(pool.stats().cancelled()).isEqualTo(2);
    }

    @Test
    void cancellingAStageInterruptsItsTask() {
        ThreadPoolExecutor pool = start(listening);
        CountDownLatch started = new CountDownLatch(1);
        CompletableFuture<?> stage = pool.runAsync(() -> {
            started.countDown();
            waitAtGate();
        });
        waitFor(started);
        assertThat(stage.cancel(true)).isTrue();
        assertThat(pool.supplyAsync(() -> "next").join()).isEqualTo("next");
        assertThat(stage).isCancelled();
    }

    @Test
    void aStagesFailureIsReportedAndLoggedOnlyIfNobodyAsks() {
        ThreadPoolExecutor pool = start(listening);
        assertThatThrownBy(pool.supplyAsync(() -> fail("joined"))::join).isInstanceOf(CompletionException.class);
        assertThat(pool.supplyAsync(() -> fail("handled"))
                        .exceptionally(failure -> failure.getCause().getMessage())
                        .join())
                .isEqualTo("handled");
        assertThat(pool.supplyAsync(() -> fail("ignored"))).isNotCancelled();
        pool.close();
        eventually("it is logged", () -> {
            System.gc();
            return !logOf(pool).isEmpty();
        });
        assertThat(logOf(pool))
                .extracting(event -> event.getThrowableProxy().getMessage())
                .containsExactly("ignored");
        assertThat(heard).containsExactly("joined", "handled", "ignored");
        assertThat(pool.stats().failed()).isEqualTo(3);
    }
}
