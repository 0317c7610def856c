package dev.baton.executor.internal.backlog;

import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Walks over a copy of a queue, and removes from the queue itself. */
public final class SnapshotIterator implements Iterator<Runnable> {
    private final Iterator<Runnable> snapshot;
    private final Consumer<Runnable> removal;
    private @Nullable Runnable returned;

    public SnapshotIterator(List<Runnable> snapshot, Consumer<Runnable> removal) {
        this.snapshot = snapshot.iterator();
        this.removal = removal;
    }

    @Override
    public boolean hasNext() {
        return snapshot.hasNext();
    }

    @Override
    public Runnable next() {
        Runnable next = snapshot.next();
        returned = next;
        return next;
    }

    @Override
    public void remove() {
        if (returned == null) {
            throw new IllegalStateException("next() has not returned an element since the last remove()");
        }
        removal.accept(returned);
        returned = null;
    }
}
