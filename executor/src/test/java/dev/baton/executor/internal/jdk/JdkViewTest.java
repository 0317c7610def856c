package dev.baton.executor.internal.jdk;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static net.bytebuddy.matcher.ElementMatchers.namedOneOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.baton.executor.PoolBuilder;
import dev.baton.executor.RejectedExecutionHandler;
import dev.baton.executor.ScheduledThreadPoolExecutor;
import dev.baton.executor.ThreadPoolExecutor;
import dev.baton.queues.LinkedBlockingQueue;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.dynamic.scaffold.subclass.ConstructorStrategy;
import net.bytebuddy.implementation.InvocationHandlerAdapter;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class JdkViewTest {
    private static final RejectedExecutionHandler HANDLER = (task, pool) -> {};

    /** One value of each type that the methods take or return. None is what the view's superclass would return. */
    private final Map<Class<?>, Object> samples = Map.ofEntries(
            Map.entry(int.class, 7),
            Map.entry(long.class, 11L),
            Map.entry(boolean.class, true),
            Map.entry(Object.class, new Object()),
            Map.entry(String.class, "the pool"),
            Map.entry(TimeUnit.class, TimeUnit.HOURS),
            Map.entry(Runnable.class, (Runnable) () -> {}),
            Map.entry(Callable.class, (Callable<?>) () -> 1),
            Map.entry(Collection.class, List.of("tasks")),
            Map.entry(List.class, List.of("results")),
            Map.entry(Future.class, new CompletableFuture<>()),
            Map.entry(ScheduledFuture.class, finishedTimer()),
            Map.entry(BlockingQueue.class, new LinkedBlockingQueue<>()),
            Map.entry(ThreadFactory.class, Executors.defaultThreadFactory()),
            Map.entry(RejectedExecutionHandler.class, HANDLER));

    private static ScheduledFuture<?> finishedTimer() {
        try (ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(1)) {
            return pool.schedule(() -> {}, 0, NANOSECONDS);
        }
    }

    private record Call(String method, List<Object> arguments) {}

    private final List<Call> calls = new ArrayList<>();

    /** The methods come from the running JDK, so one that a later release adds fails here until it is forwarded. */
    @TestFactory
    Stream<DynamicTest> everyPublicMethodReachesThePool() throws Exception {
        return forwardingTests(java.util.concurrent.ThreadPoolExecutor.class, ThreadPoolExecutor.class);
    }

    @TestFactory
    Stream<DynamicTest> everyPublicMethodReachesTheScheduledPool() throws Exception {
        return forwardingTests(
                java.util.concurrent.ScheduledThreadPoolExecutor.class, ScheduledThreadPoolExecutor.class);
    }

    @Test
    void aMethodFoundThroughTheClassOfAViewCanBeInvoked() {
        assertThat(JdkView.class.getPermittedSubclasses())
                .isNotEmpty()
                .allMatch(view -> Modifier.isPublic(view.getModifiers()));
    }

    @Test
    void onlyTheViewOfAScheduledPoolSchedules() throws Exception {
        try (ThreadPoolExecutor plain = ThreadPoolExecutor.builder().build();
                ScheduledThreadPoolExecutor scheduled = new ScheduledThreadPoolExecutor(1)) {
            assertThat(plain.asThreadPoolExecutor()).isNotInstanceOf(ScheduledExecutorService.class);
            assertThat(scheduled
                            .asThreadPoolExecutor()
                            .schedule(() -> 7, 1, NANOSECONDS)
                            .get())
                    .isEqualTo(7);
        }
    }

    private Stream<DynamicTest> forwardingTests(Class<?> namesake, Class<? extends ThreadPoolExecutor> kind)
            throws Exception {
        List<Method> methods = Stream.of(namesake, AutoCloseable.class)
                .flatMap(type -> Stream.of(type.getMethods()))
                .filter(method -> method.getDeclaringClass() != Object.class)
                .toList();
        ThreadPoolExecutor pool = poolRecordingCallsTo(kind, methods);
        return methods.stream().map(method -> dynamicTest(method.toString(), () -> assertForwarded(method, pool)));
    }

    @Test
    void thePoolKeepsOneViewSoThatWeakReferencesToItLast() {
        try (ThreadPoolExecutor pool = ThreadPoolExecutor.builder().build()) {
            assertThat(pool.asThreadPoolExecutor()).isSameAs(pool.asThreadPoolExecutor());
        }
    }

    private void assertForwarded(Method method, ThreadPoolExecutor pool) throws Exception {
        Object view = pool.asThreadPoolExecutor();
        Object[] arguments = Stream.of(method.getParameterTypes())
                .map(type -> jdkSample(type, pool))
                .toArray();
        List<Object> expectedArguments = Stream.of(method.getParameterTypes())
                .map(type -> samples.getOrDefault(type, HANDLER))
                .toList();
        calls.clear();

        Object result = method.invoke(view, arguments);

        assertThat(calls).containsExactly(new Call(method.getName(), expectedArguments));
        assertThat(result).isEqualTo(jdkSample(method.getReturnType(), pool));
    }

    private Object jdkSample(Class<?> type, ThreadPoolExecutor pool) {
        return type == java.util.concurrent.RejectedExecutionHandler.class
                ? JdkHandlers.toJdk(HANDLER, pool)
                : samples.get(type);
    }

    private ThreadPoolExecutor poolRecordingCallsTo(Class<? extends ThreadPoolExecutor> kind, List<Method> methods)
            throws Exception {
        return new ByteBuddy()
                .subclass(kind, ConstructorStrategy.Default.IMITATE_SUPER_CLASS_OPENING)
                .method(namedOneOf(methods.stream().map(Method::getName).toArray(String[]::new)))
                .intercept(InvocationHandlerAdapter.of((pool, method, arguments) -> {
                    calls.add(new Call(method.getName(), arguments == null ? List.of() : Arrays.asList(arguments)));
                    return samples.get(method.getReturnType());
                }))
                .make()
                .load(getClass().getClassLoader())
                .getLoaded()
                .getConstructor(PoolBuilder.class)
                .newInstance(ThreadPoolExecutor.builder());
    }
}
