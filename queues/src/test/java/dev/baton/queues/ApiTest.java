package dev.baton.queues;

import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.testing.ApiParity;
import dev.baton.testing.FromScratch;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Changing the import is the whole migration. */
class ApiTest {
    static List<Class<?>> queues() {
        return List.of(
                LinkedBlockingQueue.class,
                ArrayBlockingQueue.class,
                SynchronousQueue.class,
                PriorityBlockingQueue.class,
                DelayQueue.class,
                LinkedBlockingDeque.class);
    }

    @ParameterizedTest
    @MethodSource("queues")
    void hasTheApiOfItsNamesake(Class<?> ours) throws ClassNotFoundException {
        Set<String> missing =
                ApiParity.missingFrom(ours, Class.forName("java.util.concurrent." + ours.getSimpleName()));
        if (ours == DelayQueue.class) {
            // Narrowed to return a Delayed, as in JDK 25. The compiler's bridge method has JDK 17's signature.
            missing.remove("public java.lang.Object remove() throws []");
        }
        assertThat(missing).isEmpty();
    }

    /** Frameworks look a method up on the object's class, and cannot call it if a hidden superclass declares it. */
    @ParameterizedTest
    @MethodSource("queues")
    void everyPublicMethodIsDeclaredByAPublicType(Class<?> ours) {
        assertThat(ours.getMethods())
                .filteredOn(
                        method -> !Modifier.isPublic(method.getDeclaringClass().getModifiers()))
                .isEmpty();
    }

    @Test
    void borrowsNoLockOrQueueFromTheJdk() {
        // Copying the JDK's priority queue asks it for its comparator.
        FromScratch.assertFromScratch(LinkedBlockingQueue.class, "dev.baton.queues.PriorityBlockingQueue#comparatorOf");
    }

    /** A pool's queue often overrides {@code offer} to refuse, and forces elements in by other means. */
    @Test
    void aSubclassThatOverridesOfferAndPollSeesOnlyTheCallsItWouldInTheJdk() throws InterruptedException {
        List<String> calls = new ArrayList<>();
        BlockingQueue<Integer> queue = new LinkedBlockingQueue<>(List.of(1)) {
            @Override
            public boolean offer(Integer element) {
                calls.add("offer");
                return super.offer(element);
            }

            @Override
            public Integer poll() {
                calls.add("poll");
                return super.poll();
            }
        };
        queue.put(2);
        queue.offer(3, 1, DAYS);
        queue.take();
        queue.poll(1, DAYS);
        queue.drainTo(new ArrayList<>());
        queue.clear();
        assertThat(calls).isEmpty();
        queue.add(4);
        queue.addAll(List.of(5));
        queue.remove();
        assertThat(calls).containsExactly("offer", "offer", "poll");
    }
}
