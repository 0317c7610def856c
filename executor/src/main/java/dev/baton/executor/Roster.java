package dev.baton.executor;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * The pool's workers, and what they have done.
 *
 * <p>Each worker counts its tasks on a seat that nobody else writes. A seat outlives its worker and passes to a later
 * one, counts and all. The list of seats therefore only grows, to the largest size the pool has had, and a reader can
 * add it up without a lock and never miss or repeat the tasks of a worker that is just leaving.
 *
 * <p>{@link #add}, {@link #remove} and {@link #members} need the pool's main lock.
 */
final class Roster {
    /** How a task ended. */
    enum Ending {
        RETURNED,
        THREW,
        CANCELLED
    }

    /** The sum over all seats. */
    record Totals(int active, long returned, long threw, long cancelled) {
        long ended() {
            return returned + threw + cancelled;
        }
    }

    static final class Seat {
        /** Unused elements on both sides keep other threads' data off the counters' cache line. */
        private static final int PADDING = 8;

        private final AtomicLongArray endings = new AtomicLongArray(PADDING + Ending.values().length + PADDING);
        private final @Nullable Seat older;
        private volatile @Nullable Worker occupant;

        private Seat(@Nullable Seat older) {
            this.older = older;
        }

        /** One writer, so no atomic instruction; opaque, so that a reader never sees half a long. */
        void count(Ending ending) {
            endings.setOpaque(index(ending), endings.getPlain(index(ending)) + 1);
        }

        @SuppressWarnings("EnumOrdinal")
        private static int index(Ending ending) {
            return PADDING + ending.ordinal();
        }
    }

    private final Set<Worker> members = new LinkedHashSet<>();
    private final ArrayDeque<Seat> vacantSeats = new ArrayDeque<>();
    private volatile @Nullable Seat newestSeat;
    private volatile int size;
    private volatile int largestSize;

    void add(Worker worker) {
        Seat seat = vacantSeats.poll();
        if (seat == null) {
            seat = new Seat(newestSeat);
            newestSeat = seat;
        }
        worker.seat = seat;
        members.add(worker);
        seat.occupant = worker;
        size = members.size();
        largestSize = Math.max(largestSize, members.size());
    }

    void remove(Worker worker) {
        if (members.remove(worker)) {
            size = members.size();
            worker.seat.occupant = null;
            vacantSeats.push(worker.seat);
        }
    }

    Collection<Worker> members() {
        return members;
    }

    int size() {
        return size;
    }

    int largestSize() {
        return largestSize;
    }

    Totals totals() {
        int active = 0;
        long returned = 0;
        long threw = 0;
        long cancelled = 0;
        for (Seat seat = newestSeat; seat != null; seat = seat.older) {
            // The lock first: a worker seen idle has its last task in the counts read after it.
            Worker occupant = seat.occupant;
            if (occupant != null && occupant.isRunningTask()) {
                active++;
            }
            returned += seat.endings.get(Seat.index(Ending.RETURNED));
            threw += seat.endings.get(Seat.index(Ending.THREW));
            cancelled += seat.endings.get(Seat.index(Ending.CANCELLED));
        }
        return new Totals(active, returned, threw, cancelled);
    }
}
