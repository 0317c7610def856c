package dev.baton.queues;

import static dev.baton.queues.UnrolledList.nearest;
import static dev.baton.queues.UnrolledList.withoutNearest;
import static java.util.Objects.requireNonNull;

import dev.baton.queues.UnrolledList.Batch;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A weakly consistent iterator that takes the deque's lock once for each batch, and is always one element ahead. */
final class DequeIterator<E> implements Iterator<E> {
    private final LinkedBlockingDeque<E> deque;

    /** Where the iteration starts. */
    private final boolean side;

    /** Null at the end. */
    private @Nullable Batch<E> batch;

    /** The batch's slots that are yet to be returned. The nearest is promised, even if its element has left since. */
    private int unseen;

    /** Where the element to remove is. Null if there is none. */
    private @Nullable Batch<E> returnedBatch;

    private int returnedSlot;

    DequeIterator(LinkedBlockingDeque<E> deque, boolean side) {
        this.deque = deque;
        this.side = side;
        loadBatch();
    }

    @Override
    public boolean hasNext() {
        return batch != null;
    }

    @Override
    public E next() {
        Batch<E> current = batch;
        if (current == null) {
            throw new NoSuchElementException();
        }
        int slot = nearest(side, unseen);
        returnedBatch = current;
        returnedSlot = slot;
        unseen = withoutNearest(side, unseen);
        while (unseen != 0 && !current.isStillThere(nearest(side, unseen))) {
            unseen = withoutNearest(side, unseen);
        }
        if (unseen == 0) {
            loadBatch();
        }
        return current.get(slot);
    }

    /** Like the JDK's, this may pass on an element that leaves during the call. */
    @Override
    public void forEachRemaining(Consumer<? super E> action) {
        requireNonNull(action, "action is null");
        if (batch != null) {
            int promised = 1 << nearest(side, unseen);
            unseen &= promised | batch.matches(element -> true);
        }
        for (Batch<E> current = batch; current != null; current = batch) {
            returnedBatch = current;
            returnedSlot = nearest(!side, unseen);
            for (int left = unseen; left != 0; left = withoutNearest(side, left)) {
                action.accept(current.get(nearest(side, left)));
            }
            loadBatch();
        }
    }

    private void loadBatch() {
        batch = deque.batchAfter(side, batch);
        unseen = batch == null ? 0 : batch.slots;
    }

    @Override
    public void remove() {
        if (returnedBatch == null) {
            throw new IllegalStateException("remove must follow next");
        }
        deque.removeFromBatch(returnedBatch, 1 << returnedSlot);
        returnedBatch = null;
    }
}
