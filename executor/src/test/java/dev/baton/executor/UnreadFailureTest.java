package dev.baton.executor;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** A failure is never silent, and never reported as unread when it was read. */
class UnreadFailureTest extends FeatureScenario {
    @Test
    void onlyUnreadFailuresAreLoggedAndEachOnce() throws Exception {
        ThreadPoolExecutor pool = start(threads(1));
        assertThatThrownBy(() -> pool.submit(failing("read")).get()).hasRootCauseMessage("read");
        assertThatThrownBy(() -> pool.invokeAny(List.of(failing("any")))).hasRootCauseMessage("any");
        pool.execute(new FutureTask<>(failing("unread")));
        pool.invokeAll(List.of(failing("unread in a batch")));
        // The second round gives anything wrongly logged in the first the time to arrive.
        collectUntilLogged(pool, 2);
        pool.execute(new FutureTask<>(failing("last")));
        collectUntilLogged(pool, 3);
        assertThat(logOf(pool))
                .extracting(event -> event.getThrowableProxy().getMessage())
                .containsExactlyInAnyOrder("unread", "unread in a batch", "last");
    }

    @Test
    void aWorkerThatStaysBusyDoesNotHoldBackAnEarlierFailure() {
        ThreadPoolExecutor pool = start(threads(1));
        CountDownLatch nextIsQueued = new CountDownLatch(1);
        pool.execute(new FutureTask<>(() -> {
            waitFor(nextIsQueued);
            throw new IllegalStateException("unread");
        }));
        pool.execute(this::waitAtGate);
        nextIsQueued.countDown();
        collectUntilLogged(pool, 1);
        assertThat(logOf(pool))
                .extracting(event -> event.getThrowableProxy().getMessage())
                .containsExactly("unread");
    }

    @Test
    void theListenerHearsOfSubmittedAndExecutedTasks() {
        List<String> heard = new CopyOnWriteArrayList<>();
        ThreadPoolExecutor pool = start(threads(1).failureListener((task, failure) -> heard.add(failure.getMessage())));
        assertThatThrownBy(() -> pool.submit(failing("submitted")).get()).isInstanceOf(ExecutionException.class);
        pool.execute(() -> {
            Thread.currentThread().setUncaughtExceptionHandler((thread, thrown) -> {});
            throw new IllegalStateException("executed");
        });
        pool.close();
        assertThat(heard).containsExactly("submitted", "executed");
    }

    @Test
    void aListenerThatThrowsIsLoggedAndHarmsNothing() throws Exception {
        ThreadPoolExecutor pool = start(threads(1).name("sturdy").failureListener((task, failure) -> {
            throw new IllegalStateException("listener");
        }));
        assertThatThrownBy(() -> pool.submit(failing("task")).get()).hasRootCauseMessage("task");
        assertThat(pool.submit(() -> Thread.currentThread().getName()).get()).isEqualTo("sturdy-1");
        assertThat(logOf(pool))
                .extracting(event -> event.getThrowableProxy().getMessage())
                .containsExactly("listener");
    }

    @Test
    void aFloodOfFailuresIsFollowedOnlySoFar() {
        ThreadPoolExecutor pool = start(threads(1).unboundedQueue());
        RuntimeException stackless = new RuntimeException("flood");
        stackless.setStackTrace(new StackTraceElement[0]);
        List<Future<?>> futures = new ArrayList<>();
        for (int task = 0; task < 10_005; task++) {
            futures.add(pool.submit(() -> {
                throw stackless;
            }));
        }
        pool.close();
        futures.subList(1, futures.size())
                .forEach(future -> assertThatThrownBy(future::get).hasCause(stackless));
        futures.clear();
        collectUntilLogged(pool, 2);
        assertThat(logOf(pool)).hasSize(2);
        assertThat(logOf(pool).get(1).getFormattedMessage()).contains("5 more");
    }

    private void collectUntilLogged(ThreadPoolExecutor pool, int count) {
        eventually(count + " failures are logged", () -> {
            System.gc();
            return logOf(pool).size() >= count;
        });
    }

    private static Callable<Object> failing(String message) {
        return () -> {
            throw new IllegalStateException(message);
        };
    }
}
