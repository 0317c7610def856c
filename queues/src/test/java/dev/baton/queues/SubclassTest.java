package dev.baton.queues;

import static java.util.concurrent.TimeUnit.SECONDS;
import static net.bytebuddy.matcher.ElementMatchers.isDeclaredBy;
import static net.bytebuddy.matcher.ElementMatchers.isPublic;
import static net.bytebuddy.matcher.ElementMatchers.not;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.queues.ExpiredView.Expired;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Spliterator;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.implementation.MethodDelegation;
import net.bytebuddy.implementation.bind.annotation.Origin;
import net.bytebuddy.implementation.bind.annotation.RuntimeType;
import net.bytebuddy.implementation.bind.annotation.SuperCall;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A subclass that overrides every public method sees the same calls as it would on the JDK's class. */
public class SubclassTest {
    private static final Expired<Integer> ELEMENT = new Expired<>(1);

    /** Public for the generated subclass. */
    public static final class Recorder {
        private final List<String> calls = new ArrayList<>();

        @RuntimeType
        public Object record(@Origin Method method, @SuperCall Callable<?> original) throws Exception {
            calls.add(method.getName() + "/" + method.getParameterCount());
            return original.call();
        }
    }

    @ParameterizedTest
    @ValueSource(
            classes = {
                LinkedBlockingQueue.class,
                ArrayBlockingQueue.class,
                PriorityBlockingQueue.class,
                DelayQueue.class,
                LinkedBlockingDeque.class
            })
    void publicMethodsCallEachOtherAsTheJdksDo(Class<?> ours) throws ReflectiveOperationException {
        Map<String, List<String>> expected = callsOf(Class.forName("java.util.concurrent." + ours.getSimpleName()));
        if (ours == DelayQueue.class) {
            // The JDK's inherits these, and so reads its elements through an iterator.
            expected.put("contains[Object]", List.of("contains/1"));
            expected.put("toString[]", List.of("toString/0", "toArray/0"));
            expected.put("containsAll[Collection]", List.of("containsAll/1", "contains/1"));
        }
        assertThat(expected.get("add[Object]")).hasSizeGreaterThan(1);
        assertThat(callsOf(ours)).containsAllEntriesOf(expected);
    }

    private static Map<String, List<String>> callsOf(Class<?> type) throws ReflectiveOperationException {
        Recorder recorder = new Recorder();
        Class<?> subclass = new ByteBuddy()
                .subclass(type)
                .name("client.Recording")
                .method(isPublic().and(not(isDeclaredBy(Object.class))))
                .intercept(MethodDelegation.to(recorder))
                .make()
                .load(SubclassTest.class.getClassLoader())
                .getLoaded();
        Map<String, List<String>> calls = new TreeMap<>();
        for (Method method : type.getMethods()) {
            if (method.getDeclaringClass() != Object.class && !Modifier.isStatic(method.getModifiers())) {
                recorder.calls.clear();
                Object queue = withOneElement(subclass);
                calls.put("new", new ArrayList<>(recorder.calls));
                recorder.calls.clear();
                List<Class<?>> parameters = List.of(method.getParameterTypes());
                Object result = method.invoke(
                        queue, parameters.stream().map(SubclassTest::argument).toArray());
                traverse(result);
                calls.put(
                        method.getName()
                                + parameters.stream().map(Class::getSimpleName).toList(),
                        new ArrayList<>(recorder.calls));
            }
        }
        return calls;
    }

    /** These make their calls only when they are used. */
    private static void traverse(Object result) {
        if (result instanceof Spliterator<?> spliterator) {
            assertThat(StreamSupport.stream(spliterator, false).toArray()).containsExactly(ELEMENT);
        } else if (result instanceof Stream<?> stream) {
            assertThat(stream.sequential().toArray()).containsExactly(ELEMENT);
        }
    }

    private static Object withOneElement(Class<?> type) throws ReflectiveOperationException {
        return type.getSuperclass().getSimpleName().equals("ArrayBlockingQueue")
                ? type.getConstructor(int.class, boolean.class, Collection.class)
                        .newInstance(4, false, List.of(ELEMENT))
                : type.getConstructor(Collection.class).newInstance(List.of(ELEMENT));
    }

    private static Object argument(Class<?> type) {
        return Map.<Class<?>, Object>of(
                        int.class,
                        1,
                        long.class,
                        1L,
                        TimeUnit.class,
                        SECONDS,
                        Object[].class,
                        new Object[0],
                        Collection.class,
                        new ArrayList<>(Arrays.asList(ELEMENT)),
                        Predicate.class,
                        (Predicate<Object>) element -> true,
                        Consumer.class,
                        (Consumer<Object>) element -> {},
                        IntFunction.class,
                        (IntFunction<Object[]>) Object[]::new)
                .getOrDefault(type, ELEMENT);
    }
}
