package dev.baton.queues;

import static dev.baton.sync.internal.WaitMode.INTERRUPTIBLE;
import static dev.baton.sync.internal.WaitMode.TIMED;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.queues.internal.PoolAccess;
import dev.baton.sync.internal.StackGuard;
import dev.baton.sync.internal.WaitMode;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.invoke.VarHandle;
import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Iterator;
import java.util.RandomAccess;
import java.util.Spliterator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The protocol of both buffered queues. Producers lock the put end and consumers the take end, so they do not contend.
 *
 * <p>Every operation has the same steps: lock an {@code End}, if need be after waiting for its condition; fill or clear
 * a slot, and raise the end's count; unlock; signal the opposite end. One that may have waited also signals its own end,
 * for the next waiter. Raising the count is the instant at which the operation takes effect, and is what makes the slot
 * visible to the opposite end. The size is the difference of the two counts.
 *
 * <p>An operation on one element first tries a {@link BriefHold}, which is the same steps in a faster order. A first
 * reading can take it to fail.
 *
 * <p>Only {@link #clear} holds both locks. It takes the take lock first, because a user's {@code equals} or sink runs
 * under that lock and may call the queue, which then needs the put lock.
 *
 * <p>Public methods call each other only where the JDK's do, since subclasses rely on that. This class is not
 * serializable, which keeps it out of the serialized form. It is public because the compiler infers it as the common
 * type of the two queues.
 *
 * @param <E> the type of the elements
 */
public abstract sealed class TwoLockQueue<E> extends AbstractQueue<E> implements BlockingQueue<E>
        permits ArrayBlockingQueue, LinkedBlockingQueue {
    static {
        PoolAccess.install(new ForPools());
    }

    // Set once, but not final, because deserialization sets them too.
    private Storage storage;
    private Interior interior;
    private End putEnd;
    private End takeEnd;
    private EndCondition notFull;
    private EndCondition notEmpty;

    /** Protected so that subclasses in other packages can be deserialized. */
    @SuppressWarnings("NullAway.Init") // Each subclass's constructor and readObject call initialize.
    protected TwoLockQueue() {}

    final void initialize(Storage newStorage) {
        storage = newStorage;
        interior = new Interior(newStorage);
        putEnd = newStorage.putEnd;
        takeEnd = newStorage.takeEnd;
        notFull = putEnd.condition;
        notEmpty = takeEnd.condition;
        // As final fields would: a queue shared through a data race is not seen half built.
        VarHandle.releaseFence();
    }

    // Putting.

    @Override
    public void put(E element) throws InterruptedException {
        requireNonNull(element, "element is null");
        if (BriefHold.tryPassInterruptibly(storage, putEnd, element, Long.MAX_VALUE) == null) {
            putWhenRoom(element, INTERRUPTIBLE, Long.MAX_VALUE);
        }
    }

    @Override
    public boolean offer(E element, long timeout, TimeUnit unit) throws InterruptedException {
        requireNonNull(element, "element is null");
        long nanos = unit.toNanos(timeout);
        return BriefHold.tryPassInterruptibly(storage, putEnd, element, nanos) != null
                || putWhenRoom(element, TIMED, nanos);
    }

    @CanIgnoreReturnValue
    private boolean putWhenRoom(E element, WaitMode mode, long nanos) throws InterruptedException {
        Object outer = notFull.lockWhenReady(mode, nanos);
        try {
            if (mode == TIMED && !putEnd.isReady()) {
                return false;
            }
            Storage.enqueue(putEnd, element);
        } finally {
            putEnd.owner = outer;
            putEnd.afterUnlock();
            notFull.signal();
        }
        notEmpty.signal();
        return true;
    }

    @Override
    public boolean offer(E element) {
        return putIfRoom(element);
    }

    private boolean putIfRoom(E element) {
        requireNonNull(element, "element is null");
        long available = putEnd.availableAtAGlance();
        if (available <= 0 && putEnd.hasFixedOffset()) {
            return false;
        }
        notFull.giveWay(available, Long.MAX_VALUE);
        if (BriefHold.tryPass(storage, putEnd, element) != null) {
            return true;
        }
        Object outer = putEnd.lock();
        try {
            if (!putEnd.isReady()) {
                return false;
            }
            Storage.enqueue(putEnd, element);
        } finally {
            putEnd.owner = outer;
            putEnd.afterUnlock();
        }
        notEmpty.signal();
        return true;
    }

    /** Adds the elements in order, and stops at the first that fails. A subclass sees a call of {@code add} for each. */
    @Override
    @CanIgnoreReturnValue
    public boolean addAll(Collection<? extends E> elements) {
        requireOther(elements, "elements");
        boolean isSubclass = getClass() != ArrayBlockingQueue.class && getClass() != LinkedBlockingQueue.class;
        if (isSubclass || !(elements instanceof RandomAccess) || elements.size() > remainingCapacity()) {
            return super.addAll(elements);
        }
        Object[] batch = elements.toArray();
        for (int next = putRunIfRoom(batch, lengthBeforeNull(batch)); next < batch.length; next++) {
            add(cast(batch[next]));
        }
        return batch.length > 0;
    }

    /** Puts as many of the first {@code length} elements as fit, and returns how many that was. */
    private int putRunIfRoom(Object[] batch, int length) {
        notFull.giveWay(putEnd.availableAtAGlance(), Long.MAX_VALUE);
        Object outer = putEnd.lock();
        try {
            return enqueueRun(batch, 0, length);
        } finally {
            putEnd.owner = outer;
            putEnd.afterUnlock();
            notEmpty.signal();
        }
    }

    /**
     * Puts all the elements in order, waiting for room as needed. It locks once for each run that fits, and other
     * producers' elements may come between runs.
     *
     * @throws InterruptedException if interrupted; the elements already put stay in the queue
     * @throws NullPointerException if any element is null, in which case none is put
     * @throws IllegalArgumentException if {@code elements} is this queue
     */
    public void putAll(Collection<? extends E> elements) throws InterruptedException {
        requireOther(elements, "elements");
        Object[] batch = elements.toArray();
        int length = lengthBeforeNull(batch);
        if (length < batch.length) {
            throw new NullPointerException("elements holds null at index " + length);
        }
        for (int next = 0; next < batch.length; ) {
            next = putRun(batch, next);
        }
    }

    /** Waits for room, puts as many as fit from index {@code from} on, and returns the index of the rest. */
    private int putRun(Object[] batch, int from) throws InterruptedException {
        Object outer = notFull.lockWhenReady(INTERRUPTIBLE, Long.MAX_VALUE);
        try {
            return enqueueRun(batch, from, batch.length);
        } finally {
            putEnd.owner = outer;
            putEnd.afterUnlock();
            notFull.signal();
            notEmpty.signal();
        }
    }

    private int enqueueRun(Object[] batch, int from, int end) {
        int to = from + (int) Math.max(0, Math.min(end - from, putEnd.available()));
        storage.enqueue(batch, from, to);
        return to;
    }

    private static int lengthBeforeNull(Object[] batch) {
        int length = 0;
        while (length < batch.length && batch[length] != null) {
            length++;
        }
        return length;
    }

    // Taking.

    @Override
    public E take() throws InterruptedException {
        Object element = BriefHold.tryPassInterruptibly(storage, takeEnd, null, Long.MAX_VALUE);
        if (element != null) {
            return cast(element);
        }
        Object outer = notEmpty.lockWhenReady(INTERRUPTIBLE, Long.MAX_VALUE);
        try {
            element = storage.dequeue();
        } finally {
            takeEnd.owner = outer;
            takeEnd.afterUnlock();
            notEmpty.signal();
        }
        notFull.signal();
        return cast(element);
    }

    @Override
    public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
        long nanos = unit.toNanos(timeout);
        Object element = BriefHold.tryPassInterruptibly(storage, takeEnd, null, nanos);
        if (element != null) {
            return cast(element);
        }
        Object outer = notEmpty.lockWhenReady(TIMED, nanos);
        try {
            if (!takeEnd.isReady()) {
                return null;
            }
            element = storage.dequeue();
        } finally {
            takeEnd.owner = outer;
            takeEnd.afterUnlock();
            notEmpty.signal();
        }
        notFull.signal();
        return cast(element);
    }

    @Override
    public @Nullable E poll() {
        long available = takeEnd.availableAtAGlance();
        if (available <= 0) {
            return null;
        }
        notEmpty.giveWay(available, Long.MAX_VALUE);
        Object element = BriefHold.tryPass(storage, takeEnd, null);
        if (element != null) {
            return cast(element);
        }
        Object outer = takeEnd.lock();
        try {
            if (!takeEnd.isReady()) {
                return null;
            }
            element = storage.dequeue();
        } finally {
            takeEnd.owner = outer;
            takeEnd.afterUnlock();
        }
        notFull.signal();
        return cast(element);
    }

    @Override
    public @Nullable E peek() {
        if (takeEnd.availableAtAGlance() <= 0) {
            return null;
        }
        Object outer = takeEnd.lockWithoutReserve();
        try {
            return takeEnd.isReady() ? cast(storage.first()) : null;
        } finally {
            takeEnd.owner = outer;
            takeEnd.afterUnlock();
        }
    }

    /** Calls {@link #drainTo(Collection, int)} with no limit, as the JDK's queues do. */
    @Override
    public int drainTo(Collection<? super E> sink) {
        return drainTo(sink, Integer.MAX_VALUE);
    }

    /** Moves up to {@code maxElements} to the sink. If its {@code add} throws, that element stays in this queue. */
    @Override
    public int drainTo(Collection<? super E> sink, int maxElements) {
        requireOther(sink, "sink");
        long available = takeEnd.availableAtAGlance();
        if (maxElements <= 0 || available <= 0) {
            return 0;
        }
        notEmpty.giveWay(available, Long.MAX_VALUE);
        Object outer = takeEnd.lock();
        try {
            return Drain.<E>into(sink, maxElements, storage);
        } finally {
            takeEnd.owner = outer;
            takeEnd.afterUnlock();
            notFull.signal();
        }
    }

    /**
     * Waits for a first element, then moves up to {@code maxElements} to the sink under one hold of the lock.
     *
     * @return how many were moved: 0 if the time ran out, or if {@code maxElements} is not positive
     * @throws IllegalArgumentException if {@code sink} is this queue
     */
    public int drainTo(Collection<? super E> sink, int maxElements, long timeout, TimeUnit unit)
            throws InterruptedException {
        requireOther(sink, "sink");
        long nanos = unit.toNanos(timeout);
        if (maxElements <= 0) {
            return 0;
        }
        Object outer = notEmpty.lockWhenReady(TIMED, nanos);
        try {
            return Drain.<E>into(sink, maxElements, storage);
        } finally {
            takeEnd.owner = outer;
            takeEnd.afterUnlock();
            notEmpty.signal();
            notFull.signal();
        }
    }

    @Override
    public void clear() {
        Object outer = takeEnd.lock();
        try {
            Object outerProducer = putEnd.lockWithoutReserve();
            try {
                storage.dequeue(takeEnd.available());
            } finally {
                putEnd.owner = outerProducer;
                putEnd.afterUnlock();
            }
        } finally {
            takeEnd.owner = outer;
            takeEnd.afterUnlock();
        }
        notFull.signal();
    }

    // Counting, which takes no lock.

    @Override
    public int size() {
        return snapshotSize();
    }

    @Override
    public int remainingCapacity() {
        return Math.max(0, currentCapacity() - snapshotSize());
    }

    /** If the take count is the same on both sides of reading the put count, the pair was true at that instant. */
    private int snapshotSize() {
        while (true) {
            long taken = takeEnd.count;
            long put = putEnd.count;
            if (put == taken || takeEnd.count == taken) {
                return (int) (put - taken);
            }
        }
    }

    // The middle of the queue.

    @Override
    public boolean contains(@Nullable Object element) {
        return element != null && interior.contains(element);
    }

    @Override
    public boolean remove(@Nullable Object element) {
        return element != null && interior.remove(element);
    }

    @Override
    public boolean removeIf(Predicate<? super E> filter) {
        requireNonNull(filter, "filter is null");
        return interior.removeIf(filter);
    }

    @Override
    public boolean removeAll(Collection<?> unwanted) {
        requireNonNull(unwanted, "unwanted is null");
        return interior.removeIf(unwanted::contains);
    }

    @Override
    public boolean retainAll(Collection<?> wanted) {
        requireNonNull(wanted, "wanted is null");
        return interior.removeIf(element -> !wanted.contains(element));
    }

    @Override
    public Object[] toArray() {
        return interior.toArray();
    }

    @Override
    public <T extends @Nullable Object> T[] toArray(T[] array) {
        return interior.toArray(array);
    }

    /** Returns a weakly consistent iterator, from head to tail. */
    @Override
    public Iterator<E> iterator() {
        return new QueueIterator<>(storage, interior);
    }

    @Override
    public void forEach(Consumer<? super E> action) {
        requireNonNull(action, "action is null");
        if (snapshotSize() > QueueIterator.LARGEST_BATCH) {
            new QueueIterator<E>(storage, interior).forEachRemaining(action);
            return;
        }
        for (Object element : interior.toArray()) {
            action.accept(cast(element));
        }
    }

    /** Returns a weakly consistent spliterator, which is concurrent, ordered and non-null. */
    @Override
    public Spliterator<E> spliterator() {
        // The JDK's array queue calls iterator, and its linked queue does not.
        return Contents.spliteratorOf(
                storage.isRing() ? this : new Contents<>(this, () -> new QueueIterator<>(storage, interior)));
    }

    @Override
    public String toString() {
        return Contents.textOf(this);
    }

    // For the two subclasses.

    final int currentCapacity() {
        return putEnd.offset();
    }

    final void changeCapacity(int capacity) {
        StackGuard.reserve();
        Object outer = putEnd.lockWithoutReserve();
        try {
            putEnd.setOffset(capacity);
        } finally {
            putEnd.owner = outer;
            putEnd.afterUnlock();
        }
        notFull.signal();
    }

    final boolean isFair() {
        return putEnd.fair;
    }

    final void fill(Collection<? extends E> elements) {
        for (E element : requireNonNull(elements, "elements is null")) {
            if (!putIfRoom(element)) {
                throw new IllegalArgumentException(
                        "capacity " + currentCapacity() + " is too small for " + elements.size() + " elements");
            }
        }
    }

    /** Writes the number of elements, then each from head to tail. */
    final void writeElements(ObjectOutputStream stream) throws IOException {
        Object[] elements = interior.toArray();
        stream.writeInt(elements.length);
        for (Object element : elements) {
            stream.writeObject(element);
        }
    }

    final void readElements(ObjectInputStream stream) throws IOException, ClassNotFoundException {
        int size = stream.readInt();
        if (size < 0) {
            throw new InvalidObjectException("size must not be negative: " + size);
        }
        for (int index = 0; index < size; index++) {
            Object element = stream.readObject();
            if (element == null || !putIfRoom(cast(element))) {
                throw new InvalidObjectException("Element " + index + " is null or beyond the capacity");
            }
        }
    }

    static int requirePositive(int capacity) {
        if (capacity <= 0) {
            throw new IllegalArgumentException("capacity must be positive: " + capacity);
        }
        return capacity;
    }

    static int readCapacity(ObjectInputStream.GetField fields) throws IOException {
        int capacity = fields.get("capacity", 0);
        if (capacity <= 0) {
            throw new InvalidObjectException("capacity must be positive: " + capacity);
        }
        return capacity;
    }

    /** Storage holds only what was put as an {@code E}. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    static <E> E cast(Object element) {
        return (E) element;
    }

    private void requireOther(Collection<?> collection, String name) {
        if (collection == null) {
            throw new NullPointerException(name + " is null");
        }
        if (collection == this) {
            throw new IllegalArgumentException(name + " is this queue");
        }
    }

    private static final class ForPools extends PoolAccess {
        @Override
        public boolean isLockedByCaller(TwoLockQueue<?> queue) {
            return queue.takeEnd.isHeldExclusively();
        }

        @Override
        public void treatConsumersAsWorkers(TwoLockQueue<?> queue) {
            queue.takeEnd.poolPace = new Pace();
        }
    }
}
