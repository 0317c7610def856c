package dev.baton.executor.internal.backlog;

import static java.util.Objects.requireNonNull;

import dev.baton.queues.LinkedBlockingQueue;
import java.util.AbstractCollection;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The queue that the builder makes. It stores each {@link Envelope} whole, but its public methods show only the
 * task. So a context leaves with its task, whoever takes that out.
 *
 * <p>Jobs come in through the inherited {@code offer}. A task that a user adds directly sits among them as it is.
 */
@SuppressWarnings({"serial", "CollectionIncompatibleType"
}) // A plain queue is written in its place. Searches take a key.
final class EnvelopeQueue extends LinkedBlockingQueue<Runnable> {
    EnvelopeQueue(int capacity) {
        super(capacity);
    }

    // What the pool sees.

    Runnable takeJob() throws InterruptedException {
        return super.take();
    }

    @Nullable
    Runnable pollJob(long nanos) throws InterruptedException {
        return super.poll(nanos, TimeUnit.NANOSECONDS);
    }

    @Nullable
    Runnable pollJob() {
        return super.poll();
    }

    boolean removeJob(SearchKey key) {
        return super.remove(key);
    }

    void removeJobsIf(Predicate<Runnable> filter) {
        super.removeIf(filter);
    }

    // What users see.

    /** Equals a job whose task equals this one. */
    private record Holding(Object task) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Runnable job && task.equals(Envelope.taskOf(job));
        }

        @Override
        public int hashCode() {
            return task.hashCode();
        }
    }

    @Override
    public Runnable take() throws InterruptedException {
        return Envelope.taskOf(takeJob());
    }

    @Override
    public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
        return taskOrNull(pollJob(unit.toNanos(timeout)));
    }

    @Override
    public @Nullable Runnable poll() {
        return taskOrNull(pollJob());
    }

    @Override
    public @Nullable Runnable peek() {
        return taskOrNull(super.peek());
    }

    @Override
    public int drainTo(Collection<? super Runnable> sink, int maxElements) {
        return super.drainTo(unwrappingInto(sink), maxElements);
    }

    @Override
    public int drainTo(Collection<? super Runnable> sink, int maxElements, long timeout, TimeUnit unit)
            throws InterruptedException {
        return super.drainTo(unwrappingInto(sink), maxElements, timeout, unit);
    }

    @Override
    public boolean contains(@Nullable Object task) {
        return task != null && super.contains(new Holding(task));
    }

    @Override
    public boolean remove(@Nullable Object task) {
        return task != null && super.remove(new Holding(task));
    }

    @Override
    public boolean removeIf(Predicate<? super Runnable> filter) {
        requireNonNull(filter, "filter is null");
        return super.removeIf(job -> filter.test(Envelope.taskOf(job)));
    }

    @Override
    public boolean removeAll(Collection<?> unwanted) {
        return removeIf(requireNonNull(unwanted, "unwanted is null")::contains);
    }

    @Override
    public boolean retainAll(Collection<?> wanted) {
        return removeIf(Predicate.not(requireNonNull(wanted, "wanted is null")::contains));
    }

    @Override
    public Object[] toArray() {
        return Arrays.stream(super.toArray())
                .map(job -> Envelope.taskOf((Runnable) job))
                .toArray();
    }

    @Override
    public <T extends @Nullable Object> T[] toArray(T[] array) {
        return Arrays.asList(toArray()).toArray(array);
    }

    @Override
    public Iterator<Runnable> iterator() {
        Iterator<Runnable> jobs = super.iterator();
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return jobs.hasNext();
            }

            @Override
            public Runnable next() {
                return Envelope.taskOf(jobs.next());
            }

            @Override
            public void remove() {
                jobs.remove();
            }
        };
    }

    @Override
    public void forEach(Consumer<? super Runnable> action) {
        iterator().forEachRemaining(requireNonNull(action, "action is null"));
    }

    @Override
    public Spliterator<Runnable> spliterator() {
        return Spliterators.spliterator(this, Spliterator.CONCURRENT | Spliterator.ORDERED | Spliterator.NONNULL);
    }

    @Override
    public String toString() {
        return Arrays.toString(toArray());
    }

    private static @Nullable Runnable taskOrNull(@Nullable Runnable job) {
        return job == null ? null : Envelope.taskOf(job);
    }

    private Collection<Runnable> unwrappingInto(Collection<? super Runnable> sink) {
        if (requireNonNull(sink, "sink is null") == this) {
            throw new IllegalArgumentException("sink is this queue");
        }
        return new AbstractCollection<>() {
            @Override
            public boolean add(Runnable job) {
                return sink.add(Envelope.taskOf(job));
            }

            @Override
            public Iterator<Runnable> iterator() {
                throw new UnsupportedOperationException("drainTo only adds");
            }

            @Override
            public int size() {
                return sink.size();
            }
        };
    }

    private Object writeReplace() {
        // From a snapshot: an iterator could go on past the capacity while tasks come and go.
        LinkedBlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>(Arrays.asList(toArray(new Runnable[0])));
        tasks.setCapacity(capacity());
        return tasks;
    }
}
