package dev.baton.executor.internal.backlog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkDequeTest {
    private record Job(int number) implements Runnable {
        @Override
        public void run() {}
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void behavesAsAListWhileItWrapsAndGrows(long seed) {
        Random random = new Random(seed);
        WorkDeque deque = new WorkDeque();
        List<Runnable> model = new ArrayList<>();
        for (int step = 0; step < 5_000; step++) {
            int choice = random.nextInt(500);
            if (choice < 300 || model.isEmpty()) {
                model.add(new Job(step));
                deque.push(model.get(model.size() - 1));
            } else if (choice < 400) {
                assertThat(deque.pollOldest()).isSameAs(model.remove(0));
            } else if (choice < 495) {
                Runnable job = model.remove(random.nextInt(model.size()));
                assertThat(deque.remove(job, random.nextBoolean())).isSameAs(job);
                assertThat(deque.remove(job, true)).isNull();
            } else if (choice < 498) {
                WorkDeque thief = new WorkDeque();
                deque.moveBatchTo(thief);
                List<Runnable> oldest = model.subList(0, thief.size());
                assertThat(thief.toList()).isEqualTo(oldest);
                oldest.clear();
            } else {
                Predicate<Runnable> unwanted = job -> ((Job) job).number % 3 == 0;
                List<Runnable> removed = new ArrayList<>();
                deque.removeAll(unwanted, removed);
                assertThat(removed).isEqualTo(model.stream().filter(unwanted).toList());
                model.removeIf(unwanted);
            }
            assertThat(deque.toList()).isEqualTo(model);
            assertThat(deque.size()).isEqualTo(model.size());
        }
    }
}
