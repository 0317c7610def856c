package dev.baton.queues;

import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.testing.ApiParity;
import dev.baton.testing.FromScratch;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Changing the import is the whole migration. */
class ApiTest {
    @ParameterizedTest
    @ValueSource(classes = {LinkedBlockingQueue.class, ArrayBlockingQueue.class, SynchronousQueue.class})
    void hasTheApiOfItsNamesake(Class<?> ours) throws ClassNotFoundException {
        ApiParity.assertSameApi(ours, Class.forName("java.util.concurrent." + ours.getSimpleName()));
    }

    /** Frameworks look a method up on the object's class, and cannot call it if a hidden superclass declares it. */
    @ParameterizedTest
    @ValueSource(classes = {LinkedBlockingQueue.class, ArrayBlockingQueue.class, SynchronousQueue.class})
    void everyPublicMethodIsDeclaredByAPublicType(Class<?> ours) {
        assertThat(ours.getMethods())
                .filteredOn(
                        method -> !Modifier.isPublic(method.getDeclaringClass().getModifiers()))
                .isEmpty();
    }

    @Test
    void borrowsNoLockOrQueueFromTheJdk() {
        FromScratch.assertFromScratch(LinkedBlockingQueue.class);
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
