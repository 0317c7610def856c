package dev.baton.executor.soak;

import dev.baton.queues.LinkedBlockingQueue;
import java.util.Collection;
import java.util.Iterator;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/** Keeps accounts in just the methods that the JDK's pool calls, as people's subclasses do. */
@SuppressWarnings("serial")
final class MeteredQueue extends LinkedBlockingQueue<Runnable> {
    private final LongAdder held = new LongAdder();

    MeteredQueue(int capacity) {
        super(capacity);
    }

    boolean balances() {
        return held.sum() == size();
    }

    @Override
    public boolean offer(Runnable task) {
        boolean added = super.offer(task);
        held.add(added ? 1 : 0);
        return added;
    }

    @Override
    public Runnable take() throws InterruptedException {
        return left(super.take());
    }

    @Override
    public Runnable poll() {
        return left(super.poll());
    }

    @Override
    public Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
        return left(super.poll(timeout, unit));
    }

    @Override
    public boolean remove(Object task) {
        return super.remove(task) && left((Runnable) task) != null;
    }

    @Override
    public int drainTo(Collection<? super Runnable> sink) {
        int drained = super.drainTo(sink);
        held.add(-drained);
        return drained;
    }

    @Override
    public Iterator<Runnable> iterator() {
        Iterator<Runnable> tasks = super.iterator();
        return new Iterator<>() {
            private Runnable returned;

            @Override
            public boolean hasNext() {
                return tasks.hasNext();
            }

            @Override
            public Runnable next() {
                returned = tasks.next();
                return returned;
            }

            @Override
            public void remove() {
                MeteredQueue.this.remove(returned);
            }
        };
    }

    private Runnable left(Runnable task) {
        held.add(task == null ? 0 : -1);
        return task;
    }
}
