package dev.baton.queues;

import java.io.IOException;
import java.io.InvalidClassException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamField;
import java.io.Serializable;
import java.util.Collection;
import java.util.concurrent.BlockingQueue;

/**
 * A first-in, first-out blocking queue in one array of fixed, exact capacity. It allocates nothing per element.
 * Elements may not be null.
 *
 * <p>A <em>fair</em> queue serves blocked producers, and blocked consumers, in the order they came. That is much
 * slower, since each turn waits for a particular thread to wake.
 *
 * <p>The serialized form is the capacity, the fairness, the number of elements, and the elements from head to tail.
 *
 * @param <E> the type of the elements
 */
public non-sealed class ArrayBlockingQueue<E> extends TwoLockQueue<E> implements BlockingQueue<E>, Serializable {
    private static final long serialVersionUID = 1;

    @SuppressWarnings("UnusedVariable") // Serialization reads it.
    private static final ObjectStreamField[] serialPersistentFields = {
        new ObjectStreamField("capacity", int.class), new ObjectStreamField("fair", boolean.class)
    };

    /**
     * Makes a queue that is not fair.
     *
     * @throws IllegalArgumentException if {@code capacity} is not positive
     */
    public ArrayBlockingQueue(int capacity) {
        this(capacity, false);
    }

    /**
     * Makes a queue that is fair or not.
     *
     * @throws IllegalArgumentException if {@code capacity} is not positive
     */
    public ArrayBlockingQueue(int capacity, boolean fair) {
        initialize(Storage.ring(requirePositive(capacity), fair));
    }

    /**
     * Makes a queue holding the given elements in their order.
     *
     * @throws IllegalArgumentException if {@code capacity} is not positive, or less than the number of elements
     */
    public ArrayBlockingQueue(int capacity, boolean fair, Collection<? extends E> elements) {
        this(capacity, fair);
        fill(elements);
    }

    private void writeObject(ObjectOutputStream stream) throws IOException {
        ObjectOutputStream.PutField fields = stream.putFields();
        fields.put("capacity", currentCapacity());
        fields.put("fair", isFair());
        stream.writeFields();
        writeElements(stream);
    }

    private void readObject(ObjectInputStream stream) throws IOException, ClassNotFoundException {
        ObjectInputStream.GetField fields = stream.readFields();
        int capacity = readCapacity(fields);
        ObjectInputFilter filter = stream.getObjectInputFilter();
        if (filter != null) {
            ObjectInputFilter.Status status = filter.checkInput(new Slots(capacity, 1, 0, 0));
            if (status == null || status == ObjectInputFilter.Status.REJECTED) {
                throw new InvalidClassException("filter status: " + status + " for capacity " + capacity);
            }
        }
        initialize(Storage.ring(capacity, fields.get("fair", false)));
        readElements(stream);
    }

    /** Shows a stream's filter the array that a stored capacity asks for, which the stream itself does not hold. */
    private record Slots(long arrayLength, long depth, long references, long streamBytes)
            implements ObjectInputFilter.FilterInfo {
        /** An array of a class that the filter has let through already, so that only the length is in question. */
        @Override
        public Class<?> serialClass() {
            return ArrayBlockingQueue[].class;
        }
    }
}
