package dev.baton.queues;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamField;
import java.io.Serializable;
import java.util.Collection;
import java.util.concurrent.BlockingQueue;

/**
 * A first-in, first-out blocking queue that allocates storage as it fills and frees it as it drains. Its capacity is
 * optional, exact, and can be changed. Elements may not be null.
 *
 * <p>The serialized form is the capacity, the number of elements, and the elements from head to tail.
 *
 * @param <E> the type of the elements
 */
public non-sealed class LinkedBlockingQueue<E> extends TwoLockQueue<E> implements BlockingQueue<E>, Serializable {
    private static final long serialVersionUID = 1;

    @SuppressWarnings("UnusedVariable") // Serialization reads it.
    private static final ObjectStreamField[] serialPersistentFields = {new ObjectStreamField("capacity", int.class)};

    /** Makes a queue whose capacity is {@code Integer.MAX_VALUE}. */
    public LinkedBlockingQueue() {
        this(Integer.MAX_VALUE);
    }

    /**
     * Makes a queue with the given capacity.
     *
     * @throws IllegalArgumentException if {@code capacity} is not positive
     */
    public LinkedBlockingQueue(int capacity) {
        initialize(Storage.chain(requirePositive(capacity)));
    }

    /** Makes a queue whose capacity is {@code Integer.MAX_VALUE}, holding the given elements in their order. */
    public LinkedBlockingQueue(Collection<? extends E> elements) {
        this();
        fill(elements);
    }

    /** Returns the capacity, which is {@code Integer.MAX_VALUE} if none was given. */
    public int capacity() {
        return currentCapacity();
    }

    /**
     * Changes the capacity. Growing wakes blocked producers. Shrinking drops nothing: producers wait until fewer than
     * {@code capacity} elements remain, and {@link #remainingCapacity} is 0 until then.
     *
     * @throws IllegalArgumentException if {@code capacity} is not positive
     */
    public void setCapacity(int capacity) {
        changeCapacity(requirePositive(capacity));
    }

    private void writeObject(ObjectOutputStream stream) throws IOException {
        stream.putFields().put("capacity", currentCapacity());
        stream.writeFields();
        writeElements(stream);
    }

    private void readObject(ObjectInputStream stream) throws IOException, ClassNotFoundException {
        int capacity = readCapacity(stream.readFields());
        // A queue that was shrunk may hold more than its capacity.
        initialize(Storage.chain(Integer.MAX_VALUE));
        readElements(stream);
        changeCapacity(capacity);
    }
}
