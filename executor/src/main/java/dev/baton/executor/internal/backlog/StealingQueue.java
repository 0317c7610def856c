package dev.baton.executor.internal.backlog;

import static java.util.Objects.requireNonNull;

import dev.baton.executor.internal.Arguments;
import java.util.AbstractQueue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What {@code getQueue} shows of a {@link StealingBacklog}: the tasks from outside, and then those in each deque. */
final class StealingQueue extends AbstractQueue<Runnable> implements BlockingQueue<Runnable> {
    /** A push wakes only workers, so anybody else who waits for a task has to look at the deques now and then. */
    private static final long LOOK_AGAIN_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final StealingBacklog backlog;
    private final BlockingQueue<Runnable> outside;

    StealingQueue(StealingBacklog backlog, BlockingQueue<Runnable> outside) {
        this.backlog = backlog;
        this.outside = outside;
    }

    @Override
    public boolean offer(Runnable task) {
        boolean added = backlog.offer(requireNonNull(task, "task"));
        backlog.announce();
        return added;
    }

    @Override
    public boolean offer(Runnable task, long timeout, TimeUnit unit) throws InterruptedException {
        boolean added = outside.offer(task, timeout, unit);
        backlog.announce();
        return added;
    }

    @Override
    public void put(Runnable task) throws InterruptedException {
        outside.put(task);
        backlog.announce();
    }

    @Override
    public @Nullable Runnable poll() {
        Runnable task = outside.poll();
        Runnable job = task != null ? task : backlog.firstFromDeques(WorkDeque::pollOldest);
        return job == null ? null : Envelope.taskOf(job);
    }

    @Override
    public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
        long nanos = unit.toNanos(timeout);
        long start = System.nanoTime();
        Runnable task = poll();
        for (long left = nanos; task == null && left > 0; left = nanos - (System.nanoTime() - start)) {
            task = outside.poll(Math.min(left, LOOK_AGAIN_NANOS), TimeUnit.NANOSECONDS);
            if (task == null) {
                task = poll();
            }
        }
        return task;
    }

    @Override
    public Runnable take() throws InterruptedException {
        return requireNonNull(poll(Long.MAX_VALUE, TimeUnit.NANOSECONDS));
    }

    @Override
    public @Nullable Runnable peek() {
        Runnable task = outside.peek();
        Runnable job = task != null ? task : backlog.firstFromDeques(WorkDeque::oldest);
        return job == null ? null : Envelope.taskOf(job);
    }

    @Override
    public int drainTo(Collection<? super Runnable> sink) {
        return drainTo(sink, Integer.MAX_VALUE);
    }

    @Override
    public int drainTo(Collection<? super Runnable> sink, int maxElements) {
        Arguments.require(requireNonNull(sink, "sink") != this, "sink must be another collection", "this queue");
        int drained = outside.drainTo(sink, maxElements);
        for (Runnable task; drained < maxElements && (task = poll()) != null; drained++) {
            sink.add(task);
        }
        return drained;
    }

    @Override
    public boolean remove(@Nullable Object task) {
        return task instanceof Runnable runnable && backlog.remove(runnable);
    }

    @Override
    public boolean removeIf(Predicate<? super Runnable> filter) {
        requireNonNull(filter, "filter");
        List<Runnable> removed = new ArrayList<>();
        backlog.removeIf(job -> filter.test(Envelope.taskOf(job)) && removed.add(job));
        return !removed.isEmpty();
    }

    @Override
    public boolean removeAll(Collection<?> unwanted) {
        return removeIf(requireNonNull(unwanted, "unwanted")::contains);
    }

    @Override
    public boolean retainAll(Collection<?> wanted) {
        return removeIf(Predicate.not(requireNonNull(wanted, "wanted")::contains));
    }

    @Override
    public Iterator<Runnable> iterator() {
        List<Runnable> tasks = new ArrayList<>(outside);
        backlog.jobsInDeques().forEach(job -> tasks.add(Envelope.taskOf(job)));
        return new SnapshotIterator(tasks, backlog::removeNewest);
    }

    @Override
    public Spliterator<Runnable> spliterator() {
        return Spliterators.spliterator(this, Spliterator.CONCURRENT | Spliterator.ORDERED | Spliterator.NONNULL);
    }

    @Override
    public int size() {
        return backlog.size();
    }

    /** For tasks from outside. A worker's deque has no limit. */
    @Override
    public int remainingCapacity() {
        return outside.remainingCapacity();
    }
}
