package dev.baton.queues;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Finds an element in time that grows with its distance from the nearer end. All of it needs the take lock.
 *
 * <p>Storage links only forwards, so the way back is a list of cursors, one to a block of slots. A search extends the
 * list to the tail, which passes each slot once. The list is held weakly: it is cheap to make again, and would otherwise
 * keep spent segments alive.
 */
final class TwoEndedSearch {
    private static final int BLOCK = 32;

    private WeakReference<ArrayDeque<Cursor>> blocks = new WeakReference<>(null);

    @Nullable
    Cursor find(Storage storage, Object wanted) {
        Cursor front = storage.head();
        long end = storage.putEnd.count;
        Iterator<Cursor> backwards = null;
        while (!front.find(wanted, Math.min(end, front.position + BLOCK))) {
            if (front.position == end) {
                return null;
            }
            if (backwards == null) {
                backwards = blocksUpTo(storage.head(), end).descendingIterator();
            }
            Cursor back = backwards.next().copy();
            long start = back.position;
            if (back.find(wanted, end)) {
                return back;
            }
            end = Math.max(start, front.position);
        }
        return front;
    }

    private ArrayDeque<Cursor> blocksUpTo(Cursor head, long end) {
        ArrayDeque<Cursor> starts = blocks.get();
        if (starts == null) {
            starts = new ArrayDeque<>();
            blocks = new WeakReference<>(starts);
        }
        // Even one at the head may stand on the link of a segment that has been dropped.
        while (!starts.isEmpty() && starts.getFirst().position <= head.position) {
            starts.removeFirst();
        }
        for (Cursor last = starts.isEmpty() ? head : starts.getLast(); last.position + BLOCK < end; starts.add(last)) {
            last = last.copy();
            last.skipTo(last.position + BLOCK);
        }
        return starts;
    }
}
