package dev.baton.sync;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A synchronizer's first-in, first-out line of waiters: a singly linked list that needs no lock.
 *
 * <p>A waiter joins by one compare-and-set on the last link, and leaves by clearing its thread. Unlinking is only
 * tidying, under two rules: a link is moved only past a waiter that has left, and the last waiter is never unlinked,
 * since a newcomer may be attaching to it. So every waiter, even an unlinked one, leads to all the later ones that are
 * still waiting. Two threads tidying side by side may put back a waiter that has left, and the next sweep removes it.
 */
class WaitQueue extends Link {
    /** A recent waiter, from which the last one is a short walk. Null until the first has joined. */
    private volatile @Nullable Waiter nearTail;

    void join(Waiter waiter) {
        Waiter recent = nearTail;
        Link last = recent == null ? this : recent;
        while (true) {
            Waiter later = last.next;
            if (later != null) {
                last = later;
            } else if (last.compareAndSetNext(null, waiter)) {
                nearTail = waiter;
                return;
            }
        }
    }

    /** Takes the waiter out of the line, and unlinks all that have left up to there. */
    void leave(Waiter waiter) {
        waiter.thread = null;
        Link previous = this;
        Waiter current = previous.next;
        while (current != null) {
            Waiter later = current.next;
            if (current.thread != null || later == null || !previous.compareAndSetNext(current, later)) {
                previous = current;
            }
            current = current == waiter ? null : later;
        }
    }

    /** Returns the waiter that has waited longest, if any. */
    @Nullable
    Waiter first() {
        return after(this);
    }

    /** Returns whether at most one other thread waits ahead of this one. */
    boolean isNearFront(Waiter waiter) {
        Waiter first = first();
        return first == null || first == waiter || after(first) == waiter;
    }

    boolean hasEverBeenJoined() {
        return next != null;
    }

    void wakeFirst() {
        Waiter first = first();
        if (first != null) {
            first.wake();
        }
    }

    @Nullable
    Thread firstThread() {
        for (Waiter waiter = next; waiter != null; waiter = waiter.next) {
            Thread thread = waiter.thread;
            if (thread != null) {
                return thread;
            }
        }
        return null;
    }

    /** Returns the threads of the chosen waiters, longest waiting first. */
    List<Thread> threads(Predicate<Waiter> chosen) {
        List<Thread> threads = new ArrayList<>();
        for (Waiter waiter = next; waiter != null; waiter = waiter.next) {
            Thread thread = waiter.thread;
            if (thread != null && chosen.test(waiter)) {
                threads.add(thread);
            }
        }
        return threads;
    }

    private static @Nullable Waiter after(Link start) {
        Waiter waiter = start.next;
        while (waiter != null && waiter.thread == null) {
            waiter = waiter.next;
        }
        return waiter;
    }
}
