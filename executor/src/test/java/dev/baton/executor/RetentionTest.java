package dev.baton.executor;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Finished work, and a terminated pool, can be collected. */
class RetentionTest extends FeatureScenario {
    @SuppressWarnings({"serial", "UnusedVariable"})
    private static final class Knowing extends RuntimeException {
        final Object subject;

        Knowing(Object subject) {
            super("knowing", new IllegalStateException("the cause"));
            this.subject = subject;
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFutureThatItsOwnFailureRefersToIsCollected(boolean read) throws Exception {
        ThreadPoolExecutor pool = start(threads(1));
        List<Reference<?>> futures = new ArrayList<>();
        for (int round = 0; round < 100; round++) {
            futures.add(fail(pool, read));
        }
        pool.close();
        awaitCollection(futures);
        if (read) {
            assertThat(logOf(pool)).isEmpty();
        } else {
            eventually("each is logged", () -> logOf(pool).size() == 100);
            assertThat(logOf(pool).get(0).getFormattedMessage()).contains("RetentionTest$Knowing: knowing");
            assertThat(logOf(pool).get(0).getThrowableProxy().getCause().getMessage())
                    .contains("the cause");
        }
    }

    private static Reference<?> fail(ThreadPoolExecutor pool, boolean read) {
        AtomicReference<Future<?>> self = new AtomicReference<>();
        FutureTask<?> future = new FutureTask<>(() -> {
            throw new Knowing(self);
        });
        self.set(future);
        pool.execute(future);
        if (read) {
            assertThatThrownBy(future::get).isInstanceOf(ExecutionException.class);
        }
        return new WeakReference<>(future);
    }

    @Test
    void noFutureKeepsItsTerminatedPool() throws Exception {
        List<Future<?>> futures = new ArrayList<>();
        awaitCollection(List.of(useAndTerminate(futures)));
        assertThat(futures).extracting(Future::isDone).containsExactly(true, true, false);
    }

    private Reference<?> useAndTerminate(List<Future<?>> futures) throws Exception {
        ThreadPoolExecutor pool = threads(1).build();
        futures.add(pool.submit(NOTHING));
        occupy(pool);
        futures.add(pool.submit(NOTHING));
        futures.get(1).cancel(false);
        futures.add(pool.submit(NOTHING));
        pool.shutdownNow();
        pool.close();
        return new WeakReference<>(pool);
    }

    @Test
    void threadsHaveTheLoaderThatBuiltThePoolUntilItTerminates() throws Exception {
        AtomicReference<ThreadPoolExecutor> pool = new AtomicReference<>();
        Reference<?> loader = buildWithALoaderOfItsOwn(pool);
        pool.get().close();
        awaitCollection(List.of(loader));
        assertThat(pool.get().isTerminated()).isTrue();
    }

    private static Reference<?> buildWithALoaderOfItsOwn(AtomicReference<ThreadPoolExecutor> pool) throws Exception {
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader application = new URLClassLoader(new URL[0])) {
            Thread.currentThread().setContextClassLoader(application);
            pool.set(threads(1).build());
            Thread.currentThread().setContextClassLoader(before);
            assertThat(pool.get()
                            .submit(() -> Thread.currentThread().getContextClassLoader())
                            .get())
                    .isSameAs(application);
            return new WeakReference<>(application);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"resultNow", "state"})
    @EnabledForJreRange(min = JRE.JAVA_19)
    void aCallThatDoesNotShowTheFailureDoesNotCountAsReadingIt(String method) throws Exception {
        ThreadPoolExecutor pool = start(threads(1));
        failAndCall(pool, "exceptionNow");
        failAndCall(pool, method);
        pool.close();
        eventually("the failure is logged", () -> {
            System.gc();
            return !logOf(pool).isEmpty();
        });
        assertThat(logOf(pool))
                .extracting(event -> event.getThrowableProxy().getMessage())
                .containsExactly(method);
    }

    private static void failAndCall(ThreadPoolExecutor pool, String method) throws ReflectiveOperationException {
        Future<?> future = pool.submit(() -> {
            throw new ArithmeticException(method);
        });
        eventually("it fails", future::isDone);
        try {
            Future.class.getMethod(method).invoke(future);
        } catch (InvocationTargetException noResult) {
            assertThat(noResult).hasCauseInstanceOf(IllegalStateException.class);
        }
    }

    private static void awaitCollection(List<Reference<?>> references) {
        eventually("all are collected", () -> {
            System.gc();
            return references.stream().allMatch(reference -> reference.refersTo(null));
        });
    }
}
