package dev.baton.executor.internal.backlog;

import static java.util.Objects.requireNonNull;

import dev.baton.sync.internal.StackGuard;
import java.util.AbstractQueue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What a scheduled pool's {@code getQueue} shows: a live delay queue, which gives a task out only once it is due. */
final class TimerQueue extends AbstractQueue<Runnable> implements BlockingQueue<Runnable> {
    private final TimerBacklog backlog;

    TimerQueue(TimerBacklog backlog) {
        this.backlog = backlog;
    }

    @Override
    public boolean offer(Runnable task) {
        backlog.addStray(task, (RunnableScheduledFuture<?>) requireNonNull(task, "task"));
        return true;
    }

    @Override
    public boolean offer(Runnable task, long timeout, TimeUnit unit) {
        return offer(task);
    }

    @Override
    public void put(Runnable task) {
        add(task);
    }

    @Override
    public Runnable take() throws InterruptedException {
        StackGuard.reserve();
        return Envelope.taskOf(backlog.take());
    }

    @Override
    public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
        StackGuard.reserve();
        return taskOrNull(backlog.poll(unit.toNanos(timeout)));
    }

    @Override
    public @Nullable Runnable poll() {
        StackGuard.reserve();
        return taskOrNull(backlog.pollReady());
    }

    private static @Nullable Runnable taskOrNull(@Nullable Runnable job) {
        return job == null ? null : Envelope.taskOf(job);
    }

    @Override
    public int drainTo(Collection<? super Runnable> sink) {
        return drainTo(sink, Integer.MAX_VALUE);
    }

    @Override
    public int drainTo(Collection<? super Runnable> sink, int maxElements) {
        if (requireNonNull(sink, "sink") == this) {
            throw new IllegalArgumentException("sink must not be the queue itself");
        }
        int drained = 0;
        for (; drained < maxElements; drained++) {
            Runnable task = poll();
            if (task == null) {
                break;
            }
            boolean kept = false;
            try {
                sink.add(task);
                kept = true;
            } finally {
                if (!kept) {
                    add(task);
                }
            }
        }
        return drained;
    }

    @Override
    public @Nullable Runnable peek() {
        return backlog.peek();
    }

    @Override
    public boolean contains(@Nullable Object task) {
        return backlog.find(task) != null;
    }

    @Override
    public boolean remove(@Nullable Object task) {
        return backlog.removeEqual(task);
    }

    @Override
    public void clear() {
        List<Runnable> unused = backlog.drain();
    }

    @Override
    public int size() {
        return backlog.size();
    }

    @Override
    public int remainingCapacity() {
        return Integer.MAX_VALUE;
    }

    /** Walks over a copy, in deadline order. */
    @Override
    public Iterator<Runnable> iterator() {
        List<Timer> pending = backlog.pending();
        pending.sort((one, other) -> Long.compare(one.deadline, other.deadline));
        List<Runnable> tasks = new ArrayList<>();
        IdentityHashMap<Runnable, Timer> timers = new IdentityHashMap<>();
        for (Timer timer : pending) {
            Runnable task = timer.task();
            if (task != null) {
                tasks.add(task);
                if (!(task instanceof Timer.Holder)) {
                    timers.put(task, timer);
                }
            }
        }
        return new SnapshotIterator(tasks, task -> {
            Timer known = timers.get(task);
            // A periodic task may have a new timer by now.
            if (known == null || !backlog.cancel(known)) {
                boolean unused = backlog.withdraw(task);
            }
        });
    }

    /** Not sized, since timers come and go between a count and a walk. */
    @Override
    public Spliterator<Runnable> spliterator() {
        return Spliterators.spliterator(this, Spliterator.NONNULL | Spliterator.CONCURRENT);
    }
}
