package dev.baton.executor.internal.backlog;

import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The timers that have left the wheels because their tick has come or somebody peeked, in exact order. Needs the backlog's lock.
 *
 * <p>This is a pairing heap, made of the timers' own links: {@code previous} is a timer's first child, and {@code next}
 * its next sibling. It never allocates, so running out of memory cannot lose a timer on its way from a wheel.
 */
final class DueTimers {
    private @Nullable Timer root;
    private int size;
    private int marked;

    void add(Timer timer) {
        root = meld(timer, root);
        timer.place = Timer.IN_HEAP;
        size++;
    }

    @Nullable
    Timer first() {
        return root;
    }

    /** A timer other than the first is only marked. It goes when it comes to the top, or when most are marked. */
    void remove(Timer timer) {
        timer.place = Timer.NOWHERE;
        size--;
        marked++;
        for (Timer top = root; top != null && top.place == Timer.NOWHERE; top = root) {
            root = meldSiblings(top.previous);
            top.previous = null;
            marked--;
        }
        if (marked > size) {
            dropMarked();
        }
    }

    /** Takes the heap apart, by lifting each child in front of its parent, and melds the timers that are wanted. */
    private void dropMarked() {
        Timer rest = root;
        root = null;
        marked = 0;
        while (rest != null) {
            Timer timer = rest;
            Timer child = timer.previous;
            if (child != null) {
                timer.previous = child.next;
                child.next = timer;
                rest = child;
            } else {
                rest = timer.next;
                timer.next = null;
                root = timer.place == Timer.IN_HEAP ? meld(timer, root) : root;
            }
        }
    }

    /** Makes the later of two roots the first child of the earlier. */
    private static Timer meld(Timer one, @Nullable Timer other) {
        if (other == null) {
            return one;
        }
        Timer parent = one.compareTo(other) < 0 ? one : other;
        Timer child = parent == one ? other : one;
        child.next = parent.previous;
        parent.previous = child;
        return parent;
    }

    /** Melds in pairs from the left, and then the pairs from the right, which is what keeps the heap shallow. */
    private static @Nullable Timer meldSiblings(@Nullable Timer first) {
        Timer pairs = null;
        for (Timer one = first; one != null; ) {
            Timer other = one.next;
            Timer rest = other == null ? null : other.next;
            Timer pair = meld(one, other);
            pair.next = pairs;
            pairs = pair;
            one = rest;
        }
        Timer melded = null;
        while (pairs != null) {
            Timer rest = pairs.next;
            pairs.next = null;
            melded = meld(pairs, melded);
            pairs = rest;
        }
        return melded;
    }

    void forEach(Consumer<Timer> action) {
        ArrayDeque<Timer> families = new ArrayDeque<>();
        for (Timer eldest = root; eldest != null; eldest = families.poll()) {
            for (Timer timer = eldest; timer != null; timer = timer.next) {
                if (timer.place == Timer.IN_HEAP) {
                    action.accept(timer);
                }
                if (timer.previous != null) {
                    families.add(timer.previous);
                }
            }
        }
    }

    int size() {
        return size;
    }
}
