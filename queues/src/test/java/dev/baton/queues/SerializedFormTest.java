package dev.baton.queues;

import static dev.baton.testing.Serialization.deserialize;
import static dev.baton.testing.Serialization.serialize;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.InvalidClassException;
import java.io.InvalidObjectException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import org.junit.jupiter.api.Test;

/** Stored bytes from version 0.1.0. They name no internal class, and every later version must read them. */
class SerializedFormTest {
    private static final byte[] LINKED =
            decode("rO0ABXNyACRkZXYuYmF0b24ucXVldWVzLkxpbmtlZEJsb2NraW5nUXVldWUAAAAAAAAAAQMA"
                    + "AUkACGNhcGFjaXR5eHAAAAADdwQAAAACdAABYXQAAWJ4");
    private static final byte[] ARRAY =
            decode("rO0ABXNyACNkZXYuYmF0b24ucXVldWVzLkFycmF5QmxvY2tpbmdRdWV1ZQAAAAAAAAABAwAC"
                    + "SQAIY2FwYWNpdHlaAARmYWlyeHAAAAADAXcEAAAAAnQAAWF0AAFieA==");
    private static final byte[] SYNCHRONOUS =
            decode("rO0ABXNyACFkZXYuYmF0b24ucXVldWVzLlN5bmNocm9ub3VzUXVldWUAAAAAAAAAAQIAAVoABGZhaXJ4cAE=");

    // Where the last byte of the capacity lies, counted from the end.
    private static final int LINKED_CAPACITY = 16;
    private static final int ARRAY_CAPACITY = 17;

    @Test
    void queuesAreWrittenAsStoredWhateverPassedThroughThem() throws Exception {
        assertThat(serialize(usedAndHoldingTwo(QueueKind.LINKED))).isEqualTo(LINKED);
        assertThat(serialize(usedAndHoldingTwo(QueueKind.FAIR_ARRAY))).isEqualTo(ARRAY);
        assertThat(serialize(new SynchronousQueue<>(true))).isEqualTo(SYNCHRONOUS);
    }

    private static BlockingQueue<String> usedAndHoldingTwo(QueueKind kind) {
        BlockingQueue<String> queue = kind.create(3);
        queue.addAll(List.of("taken", "a", "removed"));
        queue.remove();
        queue.add("b");
        queue.remove("removed");
        return queue;
    }

    @Test
    void storedQueuesAreReadBackUnchanged() throws Exception {
        for (byte[] stored : List.of(LINKED, ARRAY)) {
            BlockingQueue<?> queue = (BlockingQueue<?>) deserialize(stored);
            assertThat(queue.toArray()).containsExactly("a", "b");
            assertThat(queue.remainingCapacity()).isOne();
            assertThat(serialize(queue)).isEqualTo(stored);
        }
        assertThat(serialize(deserialize(SYNCHRONOUS))).isEqualTo(SYNCHRONOUS);
    }

    @Test
    void anImpossibleCapacityIsRejected() {
        assertRejected(LINKED, LINKED_CAPACITY, 0);
        assertRejected(ARRAY, ARRAY_CAPACITY, 0);
        assertRejected(ARRAY, ARRAY_CAPACITY, 1);
    }

    @Test
    void aStreamsFilterLimitsTheCapacityOfAnArrayQueue() throws Exception {
        String filter = "maxarray=1000;dev.baton.queues.*;java.lang.String;!*";
        assertThat(((BlockingQueue<?>) read(ARRAY, filter)).toArray()).containsExactly("a", "b");
        byte[] huge = ARRAY.clone();
        huge[huge.length - ARRAY_CAPACITY - 3] = 0x40;
        assertThatThrownBy(() -> read(huge, filter))
                .isInstanceOf(InvalidClassException.class)
                .hasMessageContaining("REJECTED");
    }

    private static Object read(byte[] stored, String filter) throws Exception {
        try (ObjectInputStream stream = new ObjectInputStream(new ByteArrayInputStream(stored))) {
            stream.setObjectInputFilter(ObjectInputFilter.Config.createFilter(filter));
            return stream.readObject();
        }
    }

    private static void assertRejected(byte[] stored, int offsetFromEnd, int capacity) {
        byte[] corrupt = stored.clone();
        corrupt[corrupt.length - offsetFromEnd] = (byte) capacity;
        assertThatThrownBy(() -> deserialize(corrupt))
                .isInstanceOf(InvalidObjectException.class)
                .hasMessageContaining("capacity");
    }

    private static byte[] decode(String base64) {
        return Base64.getDecoder().decode(base64);
    }
}
