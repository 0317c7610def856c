package dev.baton.queues;

import static java.util.Objects.requireNonNull;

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
@SuppressWarnings("GuardedBy") // The checker knows only monitors and Locks.
final class QueueIterator<E> implements Iterator<E> {
    private static final long NONE = -1;
    private static final int FIRST_BATCH = 16;
    static final int LARGEST_BATCH = 256;
    private static final Slice NOTHING = new Slice(new Object[0], 0, 0, Tickets.NONE);

    private final Storage storage;
    private final Interior interior;

    private Slice batch = NOTHING;

    /** The index in the batch of the element that {@code next} will return. Never that of a hole. */
    private int upcoming;

    private long returnedTicket = NONE;
    private boolean removable;

    /** A short cut to the element last returned, never past it. Good until consumers reach it or elements move. */
    private Cursor place;

    private long compactionsSeen;

    QueueIterator(Storage storage, Interior interior) {
        this.storage = storage;
        this.interior = interior;
        Object outer = storage.takeEnd.lockWithoutReserve();
        try {
            place = storage.head();
            compactionsSeen = interior.compactions();
            copyBatch(FIRST_BATCH);
        } finally {
            storage.takeEnd.owner = outer;
            storage.takeEnd.afterUnlock();
        }
    }

    @Override
    public boolean hasNext() {
        return upcoming < batch.slots.length;
    }

    @Override
    public E next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        Object element = requireNonNull(batch.slots[upcoming]);
        // Or the iterator would keep alive an element that it has returned and removed.
        batch.slots[upcoming] = null;
        passTo(upcoming);
        removable = true;
        if (storage.takeEnd.count != batch.taken) {
            // While elements are leaving, a longer batch would only be copied to be thrown away.
            readAhead(1);
        } else if (!hasNext()) {
            readAhead(4 * batch.slots.length);
        }
        return TwoLockQueue.cast(element);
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
            @Nullable Object[] slots = batch.slots;
            int first = upcoming;
            int last = batch.lastElement();
            passTo(last);
            // Until the batch is through, remove() would hit its last element instead of the action's.
            removable = false;
            // Not a method of its own, which on JDK 25 often runs at two thirds of the speed.
            for (int index = first; index <= last; index++) {
                Object element = slots[index];
                if (element != null) {
                    action.accept(TwoLockQueue.cast(element));
                }
            }
            removable = true;
            readAhead(LARGEST_BATCH);
        }
    }

    @Override
    public void remove() {
        if (!removable) {
            throw new IllegalStateException("next() has not returned an element since the last remove()");
        }
        Object outer = storage.takeEnd.lockWithoutReserve();
        try {
            catchUp();
            if (interior.seek(place, returnedTicket)) {
                interior.removeAt(place, Positions.of(place.position));
            }
            removable = false;
        } finally {
            storage.takeEnd.owner = outer;
            storage.takeEnd.afterUnlock();
        }
        storage.takeEnd.oppositeCondition.signal();
    }

    /** Counts the batch as returned, up to and including the element at {@code index}. */
    private void passTo(int index) {
        returnedTicket = batch.ticketAt(index);
        upcoming = batch.nextElement(index + 1);
    }

    private void readAhead(int slots) {
        Object outer = storage.takeEnd.lockWithoutReserve();
        try {
            catchUp();
            place.skipTo(storage.tickets.positionFrom(returnedTicket));
            copyBatch(Math.min(slots, LARGEST_BATCH));
        } finally {
            storage.takeEnd.owner = outer;
            storage.takeEnd.afterUnlock();
        }
    }

    /** Copies up to {@code limit} slots, from the element that follows the one last returned. */
    private void copyBatch(int limit) {
        long end = storage.putEnd.count;
        Cursor reader = place.copy();
        reader.skipTo(storage.tickets.positionFrom(returnedTicket + 1));
        while (reader.position < end && reader.get() == null) {
            reader.step();
        }
        int size = (int) Math.min(limit, end - reader.position);
        storage.tickets = storage.tickets.issueUpTo(reader.position + size);
        batch = size == 0
                ? NOTHING
                : storage.slice(reader, size == batch.slots.length ? batch.slots : new Object[size]);
        upcoming = 0;
    }

    /** Sends a stale cursor back to the head, from where a ticket finds the place again. */
    private void catchUp() {
        if (compactionsSeen != interior.compactions() || place.position <= storage.headPosition()) {
            compactionsSeen = interior.compactions();
            place = storage.head();
        }
    }
}
