package dev.baton.queues;

import static java.util.Objects.requireNonNull;

import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A weakly consistent iterator: it returns, once and in order, every element that stays in the queue throughout, and
 * may return others. It reads one element ahead, so that {@code hasNext} is a promise.
 *
 * <p>It knows its place by {@linkplain Tickets ticket}. Its cursors are shortcuts to that place, good until consumers
 * overtake them or elements move.
 */
final class QueueIterator<E> implements Iterator<E> {
    private static final long NONE = -1;
    private static final int BATCH_SIZE = 128;

    private final Storage storage;
    private final Interior interior;

    /** The element that {@code next} will return; null at the end. */
    private @Nullable Object upcoming;

    private long upcomingTicket = NONE;
    private long returnedTicket = NONE;
    private final Cursor afterUpcoming;
    private final Cursor beforeReturned;
    private final Cursor beforeUpcoming;
    private long compactionsSeen;

    QueueIterator(Storage storage, Interior interior) {
        this.storage = storage;
        this.interior = interior;
        storage.takeEnd.lock();
        try {
            afterUpcoming = storage.head();
            beforeUpcoming = storage.head();
            beforeReturned = storage.head();
            compactionsSeen = interior.compactions();
            advance(storage.putEnd.count);
        } finally {
            storage.takeEnd.unlock();
        }
    }

    @Override
    public boolean hasNext() {
        return upcoming != null;
    }

    @Override
    public E next() {
        Object element = upcoming;
        if (element == null) {
            throw new NoSuchElementException();
        }
        storage.takeEnd.lock();
        try {
            catchUp();
            beforeReturned.moveTo(beforeUpcoming);
            beforeUpcoming.moveTo(afterUpcoming);
            advance(storage.putEnd.count);
        } finally {
            storage.takeEnd.unlock();
        }
        return TwoLockQueue.cast(element);
    }

    /** Takes the lock once per batch, and never holds it while the action runs. */
    @Override
    public void forEachRemaining(Consumer<? super E> action) {
        requireNonNull(action, "action is null");
        Object[] batch = new Object[BATCH_SIZE];
        while (upcoming != null) {
            int size = 0;
            storage.takeEnd.lock();
            try {
                catchUp();
                long end = storage.putEnd.count;
                while (size < BATCH_SIZE && upcoming != null) {
                    batch[size++] = upcoming;
                    advance(end);
                }
            } finally {
                storage.takeEnd.unlock();
            }
            for (int index = 0; index < size; index++) {
                action.accept(TwoLockQueue.cast(batch[index]));
            }
        }
    }

    @Override
    public void remove() {
        if (returnedTicket == NONE) {
            throw new IllegalStateException("next() has not returned an element since the last remove()");
        }
        boolean present;
        storage.takeEnd.lock();
        try {
            catchUp();
            present = interior.seek(beforeReturned, returnedTicket);
            if (present) {
                interior.removeAt(beforeReturned, new long[] {beforeReturned.position}, 1);
            }
            returnedTicket = NONE;
        } finally {
            storage.takeEnd.unlock();
        }
        storage.putEnd.wake(present ? 1 : 0);
    }

    /** Counts the upcoming element as returned, and finds the next one below position {@code end}. */
    private void advance(long end) {
        returnedTicket = upcomingTicket;
        Object element = null;
        while (element == null && afterUpcoming.position < end) {
            element = afterUpcoming.get();
            upcomingTicket = storage.tickets.at(afterUpcoming.position);
            afterUpcoming.step();
        }
        upcoming = element;
    }

    /** Sends stale cursors back to the head, and finds the place again from there. */
    private void catchUp() {
        boolean moved = compactionsSeen != interior.compactions();
        if (!moved && beforeReturned.position >= storage.headPosition()) {
            return;
        }
        compactionsSeen = interior.compactions();
        Cursor head = storage.head();
        beforeReturned.moveTo(head);
        if (moved || beforeUpcoming.position < head.position) {
            beforeUpcoming.moveTo(head);
            afterUpcoming.moveTo(head);
            afterUpcoming.skipTo(storage.tickets.positionFrom(upcomingTicket + 1));
        }
    }
}
