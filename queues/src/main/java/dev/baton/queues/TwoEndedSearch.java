package dev.baton.queues;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Finds an element in time that grows with its distance from the nearer end, or at once if it comes just after the last
 * one found. All of it needs the take lock.
 *
 * <p>Storage links only forwards, so the way back is a list of cursors, one to each full block of slots that may still
 * hold an element. A search extends the list to the tail, which passes each slot once.
 */
final class TwoEndedSearch {
    private static final int BLOCK = 32;

    private final ArrayDeque<Cursor> blocks = new ArrayDeque<>();
    private final long compactions;

    /** The start of the block that is not full yet. */
    private Cursor tail;

    private @Nullable Cursor lastFound;
    private boolean hasDroppedBlocks;

    private TwoEndedSearch(Cursor head, long compactions) {
        tail = head;
        this.compactions = compactions;
    }

    /** Holds a search weakly: it is cheap to make again, and would otherwise keep spent segments alive. */
    static final class Cache {
        private WeakReference<TwoEndedSearch> kept = new WeakReference<>(null);

        @Nullable
        Cursor find(Storage storage, long compactions, Object wanted) {
            Cursor front = storage.head();
            long end = storage.putEnd.count;
            if (findInBlock(front, wanted, end)) {
                return front;
            }
            if (front.position == end) {
                return null;
            }
            TwoEndedSearch search = kept.get();
            // A compaction may have moved elements into a block that was dropped as empty.
            if (search == null || (search.hasDroppedBlocks && search.compactions != compactions)) {
                search = new TwoEndedSearch(storage.head(), compactions);
                kept = new WeakReference<>(search);
            }
            search.extend(storage.head(), end);
            Cursor found = search.find(front, wanted, end);
            search.lastFound = found == null ? null : found.copy();
            return found;
        }
    }

    /** Forgets cursors at or behind the head, which may stand in a segment that has been dropped. */
    private void extend(Cursor head, long end) {
        while (!blocks.isEmpty() && blocks.getFirst().position <= head.position) {
            blocks.removeFirst();
        }
        if (lastFound != null && lastFound.position <= head.position) {
            lastFound = null;
        }
        if (tail.position <= head.position) {
            tail = head;
        }
        while (tail.position + BLOCK < end) {
            blocks.add(tail.copy());
            tail.skipTo(tail.position + BLOCK);
        }
    }

    private @Nullable Cursor find(Cursor front, Object wanted, long end) {
        Cursor back = tail.copy();
        if (findInBlock(back, wanted, end)) {
            return back;
        }
        if (lastFound != null && findInBlock(lastFound, wanted, end)) {
            return lastFound;
        }
        long searchedFrom = tail.position;
        for (Iterator<Cursor> backwards = blocks.descendingIterator(); front.position < searchedFrom; ) {
            if (backwards.hasNext()) {
                back = backwards.next().copy();
                searchedFrom = back.position;
                if (findInBlock(back, wanted, end)) {
                    return back;
                }
                if (back.holesPassed == BLOCK) {
                    backwards.remove();
                    hasDroppedBlocks = true;
                }
            }
            if (findInBlock(front, wanted, end)) {
                return front;
            }
        }
        return null;
    }

    private static boolean findInBlock(Cursor cursor, Object wanted, long end) {
        return cursor.find(wanted, Math.min(end, cursor.position + BLOCK));
    }
}
