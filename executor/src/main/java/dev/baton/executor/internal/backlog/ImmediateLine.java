package dev.baton.executor.internal.backlog;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The tasks that have no delay, first in first out. Submitters push on a stack, with no lock. A holder of the backlog's
 * lock, which all else needs, takes that whole stack and reverses it on to the end of the line.
 */
final class ImmediateLine {
    private final AtomicReference<@Nullable Timer> arrivals = new AtomicReference<>();
    private @Nullable Timer head;
    private @Nullable Timer tail;
    private int size;

    /** Needs no lock. */
    void push(Timer timer) {
        Timer top;
        do {
            top = arrivals.get();
            timer.previous = top;
            timer.sequence = top == null ? 0 : top.sequence + 1;
        } while (!arrivals.compareAndSet(top, timer));
    }

    /** Needs no lock. */
    boolean hasArrivals() {
        return arrivals.get() != null;
    }

    void admitArrivals() {
        Timer newest = hasArrivals() ? arrivals.getAndSet(null) : null;
        if (newest == null) {
            return;
        }
        Timer oldest = newest;
        while (true) {
            oldest.place = Timer.IN_LINE;
            size++;
            Timer older = oldest.previous;
            if (older == null) {
                break;
            }
            older.next = oldest;
            oldest = older;
        }
        oldest.previous = tail;
        if (tail == null) {
            head = oldest;
        } else {
            tail.next = oldest;
        }
        tail = newest;
    }

    @Nullable
    Timer first() {
        if (head == null) {
            admitArrivals();
        }
        return head;
    }

    void remove(Timer timer) {
        Timer previous = timer.previous;
        Timer next = timer.next;
        if (previous == null) {
            head = next;
        } else {
            previous.next = next;
        }
        if (next == null) {
            tail = previous;
        } else {
            next.previous = previous;
        }
        timer.previous = null;
        timer.next = null;
        timer.place = Timer.NOWHERE;
        size--;
    }

    void forEach(Consumer<Timer> action) {
        admitArrivals();
        for (Timer timer = head; timer != null; timer = timer.next) {
            action.accept(timer);
        }
    }

    int size() {
        admitArrivals();
        return size;
    }
}
