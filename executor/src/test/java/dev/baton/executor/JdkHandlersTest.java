package dev.baton.executor;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.queues.LinkedBlockingQueue;
import dev.baton.testing.Background;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor.AbortPolicy;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardOldestPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The JDK's rejection handlers, on a pool whose only worker is busy and whose queue is full. */
class JdkHandlersTest {
    private final CompletableFuture<Void> gate = new CompletableFuture<>();
    private final ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>(1));
    private final java.util.concurrent.ThreadPoolExecutor view = pool.asThreadPoolExecutor();
    private Future<String> queued;

    @BeforeEach
    void saturate() {
        pool.execute(gate::join);
        queued = pool.submit(() -> "queued");
    }

    @AfterEach
    void close() {
        gate.complete(null);
        pool.close();
    }

    @Test
    void abortThrowsAndNamesThePool() {
        view.setRejectedExecutionHandler(new AbortPolicy());

        assertThatThrownBy(() -> pool.execute(() -> {}))
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessageContaining(pool.getName());
    }

    @Test
    void callerRunsUsesTheSubmittingThread() throws Exception {
        view.setRejectedExecutionHandler(new CallerRunsPolicy());

        assertThat(pool.submit(Thread::currentThread).get()).isSameAs(Thread.currentThread());
    }

    @Test
    void callerRunsCancelsAfterShutdown() {
        view.setRejectedExecutionHandler(new CallerRunsPolicy());
        pool.shutdown();

        assertThat(pool.submit(() -> "late")).isCancelled();
    }

    @Test
    void discardCancelsTheNewFuture() {
        view.setRejectedExecutionHandler(new DiscardPolicy());

        assertThat(view.submit(() -> "new")).isCancelled();
        assertThat(queued).isNotDone();
    }

    @Test
    void discardOldestCancelsTheQueuedFutureAndRunsTheNewOne() throws Exception {
        view.setRejectedExecutionHandler(new DiscardOldestPolicy());

        Future<String> newest = view.submit(() -> "new");
        gate.complete(null);

        assertThat(queued).isCancelled();
        assertThat(newest.get()).isEqualTo("new");
    }

    @Test
    void aSubclassOfAStockPolicyRunsItsOwnCodeWithTheTaskAndTheView() {
        List<Object> received = new ArrayList<>();
        pool.setRejectedExecutionHandler(RejectedExecutionHandler.fromJdk(new AbortPolicy() {
            @Override
            public void rejectedExecution(Runnable task, java.util.concurrent.ThreadPoolExecutor executor) {
                received.addAll(List.of(task, executor));
                super.rejectedExecution(task, executor);
            }
        }));
        Runnable task = () -> {};

        assertThatThrownBy(() -> pool.execute(task)).isInstanceOf(RejectedExecutionException.class);
        assertThat(received).containsExactly(task, view);
    }

    @Test
    void aCustomHandlerCanWaitForRoomInTheQueue() throws Exception {
        view.setRejectedExecutionHandler((task, executor) -> {
            try {
                executor.getQueue().put(task);
            } catch (InterruptedException interrupted) {
                throw new AssertionError(interrupted);
            }
        });

        Background<Future<String>> submitter =
                Background.call(() -> pool.submit(() -> "waited")).awaitBlocked();
        gate.complete(null);

        assertThat(submitter.result().get()).isEqualTo("waited");
    }

    @Test
    void aLibraryCanWrapTheHandlerThatItFinds() {
        pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
        java.util.concurrent.RejectedExecutionHandler found = view.getRejectedExecutionHandler();
        List<Runnable> counted = new ArrayList<>();
        view.setRejectedExecutionHandler((task, executor) -> {
            counted.add(task);
            found.rejectedExecution(task, executor);
        });

        assertThat(pool.submit(() -> "new")).isCancelled();
        assertThat(counted).hasSize(1);
    }

    @Test
    void handlersKeepTheirIdentityBothWays() {
        RejectedExecutionHandler ours = pool.getRejectedExecutionHandler();
        java.util.concurrent.RejectedExecutionHandler saved = view.getRejectedExecutionHandler();
        DiscardPolicy theirs = new DiscardPolicy();

        view.setRejectedExecutionHandler(theirs);
        assertThat(view.getRejectedExecutionHandler()).isSameAs(theirs);

        view.setRejectedExecutionHandler(saved);
        assertThat(pool.getRejectedExecutionHandler()).isSameAs(ours);
    }

    @Test
    void aNullHandlerChangesNothing() {
        RejectedExecutionHandler before = pool.getRejectedExecutionHandler();

        assertThatNullPointerException()
                .isThrownBy(() -> view.setRejectedExecutionHandler(null))
                .withMessage("handler");
        assertThat(pool.getRejectedExecutionHandler()).isSameAs(before);
    }
}
