package dev.baton.queues;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A weakly consistent iterator: it returns, once and in order, every element that stays in the queue throughout, and
 * may return others. It knows its place by {@linkplain Tickets ticket}.
 *
 * <p>It copies a batch of elements under one hold of the lock. The first of them is promised by {@code hasNext}. The
 * others stay good for as long as nothing leaves the queue, and the take end's count tells that without the lock.
 */
final class QueueIterator<E> implements Iterator<E> {
    private static final long NONE = -1;
    private static final int FIRST_BATCH = 4;
    private static final int LARGEST_BATCH = 64;

    private final Storage storage;
    private final Interior interior;

    private @Nullable Object[] batch = new Object[FIRST_BATCH];
    private long[] batchTickets = new long[FIRST_BATCH];
    private int batchSize;
    private int upcoming;
    private long takenBeforeBatch;

    private long returnedTicket = NONE;
    private boolean removable;

    /** A short cut to the element last returned, never past it. Good until consumers overtake it or elements move. */
    private final Cursor place;

    private long compactionsSeen;

    QueueIterator(Storage storage, Interior interior) {
        this.storage = storage;
        this.interior = interior;
        storage.takeEnd.lock();
        try {
            place = storage.head();
            compactionsSeen = interior.compactions();
            copyBatch(FIRST_BATCH);
        } finally {
            storage.takeEnd.unlock();
        }
    }

    @Override
    public boolean hasNext() {
        return upcoming < batchSize;
    }

    @Override
    public E next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        E element = takeUpcoming();
        if (storage.takeEnd.count != takenBeforeBatch) {
            // While elements are leaving, a longer batch would only be copied to be thrown away.
            readAhead(1);
        } else if (!hasNext()) {
            readAhead(4 * batchSize);
        }
        return element;
    }

    /** Uses up each batch whatever has left meanwhile, and never holds the lock while the action runs. */
    @Override
    public void forEachRemaining(Consumer<? super E> action) {
        requireNonNull(action, "action is null");
        if (hasNext()) {
            // Drops a batch that went stale before this call.
            action.accept(next());
        }
        while (hasNext()) {
            E element = takeUpcoming();
            if (!hasNext()) {
                readAhead(4 * batchSize);
            }
            action.accept(element);
        }
    }

    @Override
    public void remove() {
        if (!removable) {
            throw new IllegalStateException("next() has not returned an element since the last remove()");
        }
        boolean present;
        storage.takeEnd.lock();
        try {
            catchUp();
            present = interior.seek(place, returnedTicket);
            if (present) {
                interior.removeAt(place, new long[] {place.position}, 1);
            }
            removable = false;
        } finally {
            storage.takeEnd.unlock();
        }
        storage.putEnd.wake(present ? 1 : 0);
    }

    private E takeUpcoming() {
        Object element = requireNonNull(batch[upcoming]);
        batch[upcoming] = null;
        returnedTicket = batchTickets[upcoming++];
        removable = true;
        return TwoLockQueue.cast(element);
    }

    private void readAhead(int wanted) {
        // Or the iterator would keep alive elements that have left the queue.
        Arrays.fill(batch, upcoming, batchSize, null);
        batchSize = upcoming;
        int limit = Math.min(wanted, LARGEST_BATCH);
        if (limit > batchTickets.length) {
            batch = new Object[limit];
            batchTickets = new long[limit];
        }
        storage.takeEnd.lock();
        try {
            catchUp();
            place.skipTo(storage.tickets.positionFrom(returnedTicket));
            copyBatch(limit);
        } finally {
            storage.takeEnd.unlock();
        }
    }

    /** Copies up to {@code limit} of the elements that follow the one last returned. */
    private void copyBatch(int limit) {
        Cursor reader = place.copy();
        reader.skipTo(storage.tickets.positionFrom(returnedTicket + 1));
        int size = 0;
        for (long end = storage.putEnd.count; size < limit && reader.position < end; reader.step()) {
            Object element = reader.get();
            if (element != null) {
                batch[size] = element;
                batchTickets[size++] = storage.tickets.at(reader.position);
            }
        }
        batchSize = size;
        upcoming = 0;
        takenBeforeBatch = storage.takeEnd.count;
    }

    /** Sends a stale cursor back to the head, from where a ticket finds the place again. */
    private void catchUp() {
        if (compactionsSeen != interior.compactions() || place.position < storage.headPosition()) {
            compactionsSeen = interior.compactions();
            place.moveTo(storage.head());
        }
    }
}
