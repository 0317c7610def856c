package dev.baton.queues;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.sun.management.ThreadMXBean;
import dev.baton.sync.ReentrantLock;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openjdk.jol.info.ClassLayout;
import org.openjdk.jol.info.GraphLayout;

/** What the queues allocate and what they keep. */
class MemoryTest {
    private static final int ITEMS = 200_000;
    private static final Object ITEM = "item";
    private static final long SMALL_BYTES = 1_500;

    @Test
    void aLockThatNobodyWaitedForIsTwoSmallObjects() {
        ReentrantLock lock = new ReentrantLock();
        assertThat(lock.tryLock()).isTrue();
        lock.unlock();
        assertThat(GraphLayout.parseInstance(lock).totalCount()).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource(names = {"ARRAY", "FAIR_ARRAY"})
    void theArrayQueueAllocatesNothingPerItem(QueueKind kind) throws InterruptedException {
        assertThat(bytesPerItem(kind.create(100), 1)).isLessThan(0.01);
        assertThat(bytesPerItem(kind.create(100), 100)).isLessThan(0.01);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 100, ITEMS})
    void theLinkedQueueAllocatesAtMostEightBytesPerItem(int burst) throws InterruptedException {
        assertThat(bytesPerItem(new LinkedBlockingQueue<>(), burst)).isLessThanOrEqualTo(8);
    }

    @Test
    void theMeasurementSeesTheNodesOfTheJdksLinkedQueue() throws InterruptedException {
        assertThat(bytesPerItem(QueueKind.JDK_LINKED.create(100), 100)).isGreaterThanOrEqualTo(16);
    }

    private static double bytesPerItem(BlockingQueue<Object> queue, int burst) throws InterruptedException {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        passItems(queue, burst); // Loading and linking allocate too.
        long before = threads.getCurrentThreadAllocatedBytes();
        passItems(queue, burst);
        return (double) (threads.getCurrentThreadAllocatedBytes() - before) / ITEMS;
    }

    private static void passItems(BlockingQueue<Object> queue, int burst) throws InterruptedException {
        for (int passed = 0; passed < ITEMS; passed += burst) {
            for (int index = 0; index < burst; index++) {
                queue.put(ITEM);
            }
            for (int index = 0; index < burst; index++) {
                queue.take();
            }
        }
    }

    @Test
    void aNewQueueIsAtMostThreeTimesItsNamesake() {
        assertAtMostThrice(new LinkedBlockingQueue<>(), new java.util.concurrent.LinkedBlockingQueue<>());
        assertAtMostThrice(new ArrayBlockingQueue<>(1), new java.util.concurrent.ArrayBlockingQueue<>(1));
        assertAtMostThrice(new SynchronousQueue<>(), new java.util.concurrent.SynchronousQueue<>());
    }

    /** Leaves out what all queues share. */
    private static void assertAtMostThrice(BlockingQueue<Object> ours, BlockingQueue<Object> namesake) {
        long shared = GraphLayout.parseInstance(Tickets.NONE).totalSize();
        long size = GraphLayout.parseInstance(ours, Tickets.NONE).totalSize() - shared;
        assertThat(size)
                .isLessThanOrEqualTo(3 * GraphLayout.parseInstance(namesake).totalSize());
    }

    /** Wherever the object lies, a cache line of 64 bytes that holds one of these fields holds no other object's. */
    @ParameterizedTest
    @ValueSource(strings = {"owner", "count", "plainCount", "limit", "index"})
    void whatAnEndWritesForEachElementIsPadded(String name) {
        ClassLayout layout = ClassLayout.parseClass(EndLayout.PaddedEnd.class);
        assertThat(layout.fields())
                .filteredOn(field -> field.name().equals(name))
                .singleElement()
                .satisfies(field -> assertThat(field.offset() / 8 * 8).isBetween(56L, layout.instanceSize() - 56));
    }

    /** What a removal copies is a measure of its time that does not depend on the machine. */
    @ParameterizedTest
    @MethodSource(QueueKind.OUR_BUFFERED)
    void removingNearTheHeadCopiesLittleEvenAfterARemovalFarFromIt(QueueKind kind) throws InterruptedException {
        BlockingQueue<Integer> queue = kind.full(50_000);
        assertThat(queue.stream().filter(element -> element > 49_000)).hasSize(999);
        queue.remove(49_000);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int element = 3; element < 10_003; element++) {
            queue.remove(element);
        }
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(10_000 * 1_000);
        assertThat(Queues.take(queue, 4)).containsExactly(0, 1, 2, 10_003);
    }

    @Test
    void removalsKeepNoTicketsThatNobodyAskedFor() {
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(10_000, false, Queues.range(0, 10_000));
        long before = footprint(queue);
        assertThatIllegalStateException()
                .isThrownBy(() -> queue.removeIf(element -> {
                    throw new IllegalStateException();
                }));
        queue.drainTo(new ArrayList<>(), 1);
        assertThat(queue.iterator().next()).isOne();
        queue.remove(9_000);
        queue.removeIf(element -> element == 9_999);
        assertThat(footprint(queue)).isLessThan(before + 1_000);
    }

    @Test
    void iteratorsKeepNoTicketsOfElementsThatHaveLeft() {
        BlockingQueue<Integer> queue = new LinkedBlockingQueue<>(Queues.range(0, 10_000));
        queue.forEach(element -> {});
        queue.removeIf(element -> element % 3 != 0);
        for (int element = 0; element < 10_000; element++) {
            assertThat(queue.iterator().hasNext()).isTrue();
            queue.remove();
            if (queue.size() < 5) {
                queue.add(element);
            }
        }
        assertThat(footprint(queue)).isLessThan(10_000);
    }

    @ParameterizedTest
    @MethodSource(QueueKind.OUR_BUFFERED)
    void anIteratorThatRemovesAsItGoesCopiesLittle(QueueKind kind) throws InterruptedException {
        BlockingQueue<Integer> queue = kind.full(10_000);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        for (Iterator<Integer> elements = queue.iterator(); elements.hasNext(); ) {
            if (elements.next() % 2 == 1) {
                elements.remove();
            }
        }
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(10_000 * 1_000);
        assertThat(queue).hasSize(5_000);
    }

    @Test
    void theLinkedQueueFreesItsStorageAsItDrains() {
        BlockingQueue<Object> queue = new LinkedBlockingQueue<>(Collections.nCopies(ITEMS, ITEM));
        assertThat(footprint(queue)).isBetween(4L * ITEMS, 8L * ITEMS);
        queue.drainTo(new ArrayList<>(), ITEMS - 10_000);
        assertThat(footprint(queue)).isLessThan(8L * 10_000);
    }

    @Test
    void aLinkedQueueIsSmallAgainHoweverItWasEmptied() {
        for (Consumer<BlockingQueue<Object>> emptying : waysToEmpty()) {
            BlockingQueue<Object> queue = new LinkedBlockingQueue<>(Collections.nCopies(5_000, ITEM));
            emptying.accept(queue);
            assertThat(footprint(queue)).isLessThan(SMALL_BYTES);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1_000, 3_000})
    void aLinkedQueueIsSmallAgainAfterRemovalsFromItsTail(int kept) {
        BlockingQueue<Integer> queue = new LinkedBlockingQueue<>(Queues.range(0, 5_000));
        queue.removeIf(element -> element >= kept);
        Queues.range(0, kept).forEach(element -> queue.remove());
        assertThat(footprint(queue)).isLessThan(SMALL_BYTES);
    }

    @Test
    void removingBehindAStuckHeadDoesNotGrowTheLinkedQueue() {
        BlockingQueue<Object> queue = new LinkedBlockingQueue<>(List.of("head"));
        for (int round = 0; round < 20_000; round++) {
            queue.add(ITEM);
            queue.remove(ITEM);
        }
        assertThat(footprint(queue)).isLessThan(3_000);
    }

    @ParameterizedTest
    @MethodSource(QueueKind.OUR_BUFFERED)
    void removedElementsAreNotKept(QueueKind kind) {
        for (Consumer<BlockingQueue<Object>> emptying : waysToEmpty()) {
            BlockingQueue<Object> queue = kind.copyOf(100, Collections.nCopies(100, new BitSet()));
            assertThat(GraphLayout.parseInstance(queue).getClasses()).contains(BitSet.class);
            emptying.accept(queue);
            assertThat(GraphLayout.parseInstance(queue).getClasses()).doesNotContain(BitSet.class);
        }
    }

    @ParameterizedTest
    @MethodSource(QueueKind.OUR_BUFFERED)
    void anIteratorLetsGoOfWhatItCopiedOnceItSeesItRemoved(QueueKind kind) {
        BlockingQueue<Object> queue = kind.copyOf(200, Collections.nCopies(200, new BitSet()));
        Iterator<Object> iterator = queue.iterator();
        for (int step = 0; step < 30; step++) {
            iterator.next();
        }
        queue.clear();
        assertThat(iterator.next()).isInstanceOf(BitSet.class);
        assertThat(iterator.hasNext()).isFalse();
        assertThat(GraphLayout.parseInstance(iterator).getClasses()).doesNotContain(BitSet.class);
    }

    @ParameterizedTest
    @MethodSource(QueueKind.OUR_BUFFERED)
    void anIteratorDoesNotKeepWhatItRemoved(QueueKind kind) {
        BlockingQueue<Object> queue = kind.copyOf(3, List.of(new BitSet(), "second", "third"));
        Iterator<Object> iterator = queue.iterator();
        assertThat(iterator.next()).isInstanceOf(BitSet.class);
        iterator.remove();
        assertThat(GraphLayout.parseInstance(iterator).getClasses()).doesNotContain(BitSet.class);
    }

    private static List<Consumer<BlockingQueue<Object>>> waysToEmpty() {
        return List.of(
                Collection::clear,
                queue -> queue.drainTo(new ArrayList<>()),
                queue -> queue.removeIf(element -> true),
                queue -> List.copyOf(queue).forEach(element -> queue.poll()),
                queue -> List.copyOf(queue).forEach(queue::remove),
                queue -> {
                    for (Iterator<Object> iterator = queue.iterator(); iterator.hasNext(); ) {
                        iterator.next();
                        iterator.remove();
                    }
                });
    }

    private static long footprint(Object root) {
        return GraphLayout.parseInstance(root).totalSize();
    }
}
