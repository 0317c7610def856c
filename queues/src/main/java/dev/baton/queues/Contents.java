package dev.baton.queues;

import java.util.AbstractCollection;
import java.util.Collection;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.StringJoiner;

/** A queue's elements, reached without calling its {@code iterator}, which a subclass may have built on its spliterator. */
final class Contents<E> extends AbstractCollection<E> {
    private final Collection<E> queue;
    private final Iterable<E> elements;

    Contents(Collection<E> queue, Iterable<E> elements) {
        this.queue = queue;
        this.elements = elements;
    }

    static <E> Spliterator<E> spliteratorOf(Collection<E> contents) {
        return Spliterators.spliterator(contents, Spliterator.CONCURRENT | Spliterator.ORDERED | Spliterator.NONNULL);
    }

    /** Lists a snapshot, so that no lock is held while an element's {@code toString} runs. */
    static String textOf(Collection<?> queue) {
        StringJoiner text = new StringJoiner(", ", "[", "]");
        for (Object element : queue.toArray()) {
            text.add(element == queue ? "(this Collection)" : String.valueOf(element));
        }
        return text.toString();
    }

    @Override
    public Iterator<E> iterator() {
        return elements.iterator();
    }

    @Override
    public int size() {
        return queue.size();
    }
}
