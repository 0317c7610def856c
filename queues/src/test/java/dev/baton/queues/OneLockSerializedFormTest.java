package dev.baton.queues;

import static dev.baton.queues.Queues.range;
import static dev.baton.testing.Serialization.copy;
import static dev.baton.testing.Serialization.deserialize;
import static dev.baton.testing.Serialization.serialize;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.InvalidClassException;
import java.io.InvalidObjectException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Stored bytes of the one-lock queues. They name no internal class, and every later version must read them. */
class OneLockSerializedFormTest {
    /** Holds "a" and "b" in reverse order. */
    private static final byte[] PRIORITY =
            decode("rO0ABXNyACZkZXYuYmF0b24ucXVldWVzLlByaW9yaXR5QmxvY2tpbmdRdWV1ZQAAAAAAAAAB"
                    + "AwABTAAKY29tcGFyYXRvcnQAFkxqYXZhL3V0aWwvQ29tcGFyYXRvcjt4cHNyACdqYXZhLnV0"
                    + "aWwuQ29sbGVjdGlvbnMkUmV2ZXJzZUNvbXBhcmF0b3JkBIrwU05K0AIAAHhwdXIAE1tMamF2"
                    + "YS5sYW5nLk9iamVjdDuQzlifEHMpbAIAAHhwAAAAAnQAAWJ0AAFheA==");

    /** Holds "a" and "b", and has room for a third. */
    private static final byte[] DEQUE =
            decode("rO0ABXNyACRkZXYuYmF0b24ucXVldWVzLkxpbmtlZEJsb2NraW5nRGVxdWUAAAAAAAAAAQMA"
                    + "AUkACGNhcGFjaXR5eHAAAAADdwQAAAACdAABYXQAAWJ4");

    // Where the last byte of each of the deque's numbers lies, counted from the end.
    private static final int CAPACITY = 16;
    private static final int SIZE = 10;

    @Test
    void queuesAreWrittenAsStoredWhateverPassedThroughThem() throws Exception {
        assertThat(serialize(used(new PriorityBlockingQueue<>(99, Collections.reverseOrder()))))
                .isEqualTo(PRIORITY);
        assertThat(serialize(used(new LinkedBlockingDeque<>(3)))).isEqualTo(DEQUE);
    }

    private static BlockingQueue<String> used(BlockingQueue<String> queue) {
        queue.addAll(List.of("a", "removed", "b"));
        queue.remove("removed");
        return queue;
    }

    @Test
    @SuppressWarnings("unchecked")
    void storedQueuesAreReadBackUnchanged() throws Exception {
        BlockingQueue<String> priority = (BlockingQueue<String>) deserialize(PRIORITY);
        priority.add("c");
        assertThat(Queues.take(priority, 3)).containsExactly("c", "b", "a");
        BlockingQueue<String> deque = (BlockingQueue<String>) deserialize(DEQUE);
        assertThat(deque).containsExactly("a", "b");
        assertThat(deque.remainingCapacity()).isOne();
    }

    @Test
    void impossibleNumbersAndNullElementsAreRejected() {
        for (byte[] corrupt : List.of(
                with(DEQUE, CAPACITY, 0),
                with(DEQUE, CAPACITY, 1),
                with(DEQUE, SIZE + 3, -1),
                lastElementNull(DEQUE),
                lastElementNull(PRIORITY))) {
            assertThatThrownBy(() -> deserialize(corrupt)).isInstanceOf(InvalidObjectException.class);
        }
    }

    private static byte[] with(byte[] stored, int offsetFromEnd, int value) {
        byte[] changed = stored.clone();
        changed[changed.length - offsetFromEnd] = (byte) value;
        return changed;
    }

    /** A stream ends with four bytes of a one-letter string, and an end marker. */
    private static byte[] lastElementNull(byte[] stored) {
        byte[] shorter = Arrays.copyOf(stored, stored.length - 3);
        return with(with(shorter, 2, ObjectInputStream.TC_NULL), 1, ObjectInputStream.TC_ENDBLOCKDATA);
    }

    @ParameterizedTest
    @EnumSource(names = {"PRIORITY", "JDK_PRIORITY"})
    void theStreamsFilterLimitsTheHeapsArray(QueueKind kind) throws Exception {
        assertThat((BlockingQueue<?>) readWithShortArrays(kind.full(10))).hasSize(10);
        assertThatThrownBy(() -> readWithShortArrays(kind.full(11))).isInstanceOf(InvalidClassException.class);
    }

    private static Object readWithShortArrays(Object queue) throws Exception {
        try (ObjectInputStream stream = new ObjectInputStream(new ByteArrayInputStream(serialize(queue)))) {
            stream.setObjectInputFilter(ObjectInputFilter.Config.createFilter("maxarray=10"));
            return stream.readObject();
        }
    }

    @Test
    void subclassesAreReadBack() throws Exception {
        for (BlockingQueue<Integer> queue : List.of(new Priority(), new Deque())) {
            queue.addAll(range(0, 40));
            assertThat(copy(queue)).hasSameClassAs(queue).containsExactlyElementsOf(queue);
        }
    }

    private static final class Priority extends PriorityBlockingQueue<Integer> {
        private static final long serialVersionUID = 1;
    }

    private static final class Deque extends LinkedBlockingDeque<Integer> {
        private static final long serialVersionUID = 1;
    }

    private static byte[] decode(String base64) {
        return Base64.getDecoder().decode(base64);
    }
}
