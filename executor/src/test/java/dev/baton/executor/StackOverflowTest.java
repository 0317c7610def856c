package dev.baton.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.executor.internal.monitor.Log;
import dev.baton.testing.ChildJvm;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.slf4j.helpers.NOP_FallbackServiceProvider;

/** A stack overflow inside {@code execute}, at whatever depth, leaves the pool working for other threads. */
class StackOverflowTest {
    @Test
    void noDepthWedgesThePoolOrItsLog() throws Exception {
        assertThat(ChildJvm.run(Overflow.class, List.of("-Xss512k"))).contains("all sound", "is rejecting");
    }

    /** The check for room takes least of the stack when it is compiled, and the logger's start takes most before that. */
    @Test
    void theFirstWarningIsLoggedHoweverLittleRoomThereIs() throws Exception {
        assertThat(ChildJvm.run(FirstWarning.class, List.of("-Xss512k", "-Xbatch", "-XX:-TieredCompilation")))
                .contains("is rejecting");
    }

    @Test
    void aSubtaskIsNotAcceptedWithoutTheWorkerThatItNeeds() throws Exception {
        // A real logger would overflow in its turn, and so pass on a failure that was meant to be swallowed.
        String silent = "-Dslf4j.provider=" + NOP_FallbackServiceProvider.class.getName();
        assertThat(ChildJvm.run(DeepSubtask.class, List.of("-Xss512k", silent))).contains("it ran: true");
    }

    /** The JVM remembers a failure to link, so one overflow would turn every later rejection into an error. */
    @Test
    void noMessageIsLinkedAtRunTime() throws Exception {
        try (InputStream bytecode = Rejections.class.getResourceAsStream("Rejections.class")) {
            assertThat(new String(bytecode.readAllBytes(), StandardCharsets.ISO_8859_1))
                    .contains("the queue is full")
                    .doesNotContain("StringConcatFactory");
        }
    }

    @CanIgnoreReturnValue
    private static boolean tryToExecute(ThreadPoolExecutor pool, Runnable task) {
        try {
            pool.execute(task);
            return true;
        } catch (StackOverflowError | RejectedExecutionException expected) {
            // What matters is the state that this leaves.
        } catch (InternalError error) {
            // JDK 17 wraps an overflow that strikes while it links a lambda, and links afresh at the next call.
            if (!(error.getCause() instanceof StackOverflowError)) {
                throw error;
            }
        }
        return false;
    }

    static final class DeepSubtask {
        public static void main(String[] arguments) throws Exception {
            // Loads the classes, whose initialization no library can protect.
            boolean unused = awaitSubtask(StackOverflowTest::tryToExecute);
            Log.workerNotStarted("warm-up", new StackOverflowError());
            System.out.println("it ran: " + awaitSubtask(DeepSubtask::executeAsDeepAsItGoes));
        }

        private static boolean awaitSubtask(BiConsumer<ThreadPoolExecutor, Runnable> submit) throws Exception {
            WorkStealingPool pool = new WorkStealingPool(2);
            Semaphore ran = new Semaphore(0);
            return pool.submit(() -> {
                        submit.accept(pool, ran::release);
                        return ran.tryAcquire(10, TimeUnit.SECONDS);
                    })
                    .get();
        }

        @CanIgnoreReturnValue
        @SuppressWarnings("InfiniteRecursion")
        private static boolean executeAsDeepAsItGoes(ThreadPoolExecutor pool, Runnable task) {
            try {
                return executeAsDeepAsItGoes(pool, task) || tryToExecute(pool, task);
            } catch (StackOverflowError bottom) {
                return false;
            }
        }
    }

    static final class FirstWarning {
        public static void main(String[] arguments) throws Exception {
            // A pool that is shut down rejects without a warning, which loads the classes and not the logger.
            ThreadPoolExecutor closed = FeatureScenario.threads(1).build();
            closed.submit(FeatureScenario.NOTHING).get();
            closed.shutdown();
            assertThatThrownBy(() -> closed.execute(FeatureScenario.NOTHING))
                    .isInstanceOf(RejectedExecutionException.class);
            ThreadPoolExecutor pool =
                    FeatureScenario.threads(1).queueCapacity(0).build();
            Semaphore gate = new Semaphore(0);
            pool.execute(gate::acquireUninterruptibly);
            try {
                rejectOnTheWayBack(pool);
            } finally {
                gate.release();
                pool.shutdown();
            }
        }

        @SuppressWarnings("InfiniteRecursion")
        private static void rejectOnTheWayBack(ThreadPoolExecutor pool) {
            try {
                rejectOnTheWayBack(pool);
            } catch (StackOverflowError bottom) {
                // The way back starts here.
            }
            tryToExecute(pool, FeatureScenario.NOTHING);
        }
    }

    static final class Overflow {
        private static final Runnable NOTHING = FeatureScenario.NOTHING;

        public static void main(String[] arguments) throws Exception {
            for (int round = 0; round < 4; round++) {
                for (int capacity : new int[] {0, 1, 1_000_000}) {
                    check(FeatureScenario.threads(2).corePoolSize(round % 2).queueCapacity(capacity));
                }
                check(FeatureScenario.threads(2)
                        .corePoolSize(1)
                        .queueCapacity(1)
                        .growBeforeQueueing());
                check(FeatureScenario.threads(1).queueCapacity(1).blockWhenFull(Duration.ofNanos(1_000)));
            }
            System.out.println("all sound");
        }

        private static void check(PoolBuilder builder) throws Exception {
            ThreadPoolExecutor pool = builder.build();
            // Loads the classes, whose initialization no library can protect.
            pool.submit(NOTHING).get();
            Semaphore gate = new Semaphore(0);
            Runnable held = () -> {
                gate.acquireUninterruptibly();
                gate.release();
            };
            executeOnTheWayBack(pool, held);
            gate.release();
            pool.shutdown();
            assertThat(pool.awaitTermination(20, TimeUnit.SECONDS))
                    .as("%s ends", pool)
                    .isTrue();
        }

        /** Returns how many frames lie below. Each of the deepest tries once, with a little more room than the last. */
        @SuppressWarnings("InfiniteRecursion")
        private static int executeOnTheWayBack(ThreadPoolExecutor pool, Runnable task) {
            int below;
            try {
                below = executeOnTheWayBack(pool, task) + 1;
            } catch (StackOverflowError bottom) {
                below = 0;
            }
            if (below < 300 || below % 500 == 0) {
                tryToExecute(pool, task);
            }
            return below;
        }
    }
}
