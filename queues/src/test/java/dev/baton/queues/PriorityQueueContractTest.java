package dev.baton.queues;

import static dev.baton.queues.Queues.range;
import static java.util.Comparator.reverseOrder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Spliterator;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What an order adds to {@link BlockingQueueContractTest}. */
@ParameterizedClass
@ValueSource(classes = {PriorityBlockingQueue.class, java.util.concurrent.PriorityBlockingQueue.class})
class PriorityQueueContractTest {
    private final Class<?> type;

    PriorityQueueContractTest(Class<?> type) {
        this.type = type;
    }

    @SuppressWarnings("unchecked")
    private <E> BlockingQueue<E> construct(Class<?> parameter, Object argument) throws Throwable {
        try {
            return (BlockingQueue<E>) type.getConstructor(parameter).newInstance(argument);
        } catch (InvocationTargetException failure) {
            throw failure.getCause();
        }
    }

    private <E> BlockingQueue<E> copyOf(Collection<E> elements) throws Throwable {
        return construct(Collection.class, elements);
    }

    @Test
    void badArgumentsAreRejected() throws Throwable {
        assertThatIllegalArgumentException().isThrownBy(() -> construct(int.class, 0));
        assertThatNullPointerException().isThrownBy(() -> copyOf(null));
        assertThatNullPointerException().isThrownBy(() -> copyOf(Arrays.asList(1, null)));
        assertThatThrownBy(() -> copyOf(List.of(1, "one"))).isInstanceOf(ClassCastException.class);
        BlockingQueue<Object> empty = construct(int.class, 1);
        assertThatThrownBy(() -> empty.add(new Object())).isInstanceOf(ClassCastException.class);
        assertThat(empty).isEmpty();
    }

    @Test
    void aCopyOfAnySizeComesOutSorted() throws Throwable {
        for (int size = 0; size < 100; size++) {
            List<Integer> shuffled = new ArrayList<>(range(0, size));
            Collections.shuffle(shuffled, new Random(size));
            BlockingQueue<Integer> queue = copyOf(shuffled);
            queue.add(size);
            assertThat(Queues.take(queue, size + 1)).isEqualTo(range(0, size + 1));
        }
    }

    @Test
    void aCopyKeepsTheOrderOfASortedSetOrAPriorityBlockingQueue() throws Throwable {
        for (Collection<Integer> source : List.<Collection<Integer>>of(
                new TreeSet<>(reverseOrder()), new java.util.concurrent.PriorityBlockingQueue<>(1, reverseOrder()))) {
            source.addAll(List.of(2, 3, 1));
            BlockingQueue<Integer> copy = copyOf(copyOf(source));
            copy.add(4);
            assertThat(Queues.take(copy, 4)).containsExactly(4, 3, 2, 1);
        }
        Collection<Integer> other = new PriorityQueue<>(reverseOrder());
        other.addAll(List.of(2, 3, 1));
        assertThat(Queues.take(copyOf(other), 3)).containsExactly(1, 2, 3);
    }

    @Test
    void anIteratorIsASnapshotAndRemovesTheVeryObject() throws Throwable {
        String first = String.valueOf("equal".toCharArray());
        String second = String.valueOf("equal".toCharArray());
        BlockingQueue<String> queue = copyOf(List.of(first, second));
        Iterator<String> iterator = queue.iterator();
        queue.add("added");
        assertThat(iterator.next()).isSameAs(first);
        assertThat(iterator.next()).isSameAs(second);
        assertThat(iterator.hasNext()).isFalse();
        iterator.remove();
        assertThat(Queues.take(queue, 2).get(1)).isSameAs(first);
    }

    @Test
    void spliteratorsAreSizedAndLateBinding() throws Throwable {
        BlockingQueue<Integer> queue = copyOf(range(0, 999));
        Spliterator<Integer> spliterator = queue.spliterator();
        assertThat(spliterator.characteristics())
                .isEqualTo(Spliterator.NONNULL | Spliterator.SIZED | Spliterator.SUBSIZED);
        queue.add(999);
        assertThat(spliterator.estimateSize()).isEqualTo(1_000);
        assertThat(queue.parallelStream().sorted().toList()).isEqualTo(range(0, 1_000));
    }
}
