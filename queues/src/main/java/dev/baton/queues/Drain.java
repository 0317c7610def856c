package dev.baton.queues;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Hands elements to a user's collection, under the take lock. They are removed only after the sink has them, so the
 * sink sees a sound queue, and can lose nothing by throwing. It may even remove elements itself, which
 * <em>disturbs</em> the drain.
 */
@SuppressWarnings("GuardedBy") // The checker knows only monitors and Locks.
final class Drain {
    /** Bounds the tickets that are copied in vain for each disturbance. */
    private static final int LONGEST_RUN = 256;

    private Drain() {}

    /** Moves up to {@code maxElements} of those that the queue holds now, and returns how many. */
    static <E> int into(Collection<? super E> sink, int maxElements, Storage storage) {
        long end = storage.putEnd.count;
        storage.takeEnd.showOwner();
        int delivered = 0;
        while (delivered < maxElements && storage.headPosition() < end && storage.takeEnd.isReady()) {
            delivered += Drain.<E>deliverRun(sink, Math.min(maxElements - delivered, LONGEST_RUN), end, storage);
        }
        return delivered;
    }

    /** Moves elements that lie side by side at the head, until there is a hole or a disturbance. */
    private static <E> int deliverRun(Collection<? super E> sink, int maxElements, long end, Storage storage) {
        End takeEnd = storage.takeEnd;
        storage.first();
        @Nullable Object[] slots = takeEnd.segment;
        int first = takeEnd.index;
        long head = storage.headPosition();
        int length = (int) Math.min(Math.min(maxElements, slots.length - 1 - first), end - head);
        Tickets tickets = storage.tickets.snapshot(head, length);
        long countBefore = takeEnd.plainCount;
        int delivered = 0;
        takeEnd.ticketHolders++;
        try {
            while (delivered < length && takeEnd.plainCount == countBefore) {
                Object element = slots[first + delivered];
                if (element == null) {
                    break;
                }
                sink.add(TwoLockQueue.<E>cast(element));
                delivered++;
            }
            return delivered;
        } finally {
            takeEnd.ticketHolders--;
            if (takeEnd.plainCount == countBefore) {
                // Not by a call, which could overflow the stack and leave the elements in both places.
                for (int index = first; index < first + delivered; index++) {
                    slots[index] = null;
                }
                takeEnd.index += delivered;
                takeEnd.count = takeEnd.plainCount += delivered;
                storage.tidyHead();
            } else if (delivered > 0) {
                dequeueUpTo(tickets.at(head + delivered - 1), storage);
            }
        }
    }

    /** The sink may have taken any elements, delivered or not, and others may have moved. */
    private static void dequeueUpTo(long lastTicket, Storage storage) {
        storage.tidyHead();
        while (storage.takeEnd.isReady() && storage.tickets.at(storage.headPosition()) <= lastTicket) {
            storage.dequeue();
        }
    }
}
