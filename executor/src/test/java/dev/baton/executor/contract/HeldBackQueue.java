package dev.baton.executor.contract;

import java.util.Collection;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Like a delay queue, holds tasks without handing them out, until it is released. */
@SuppressWarnings("serial")
final class HeldBackQueue extends LinkedBlockingQueue<Runnable> {
    private final CountDownLatch released = new CountDownLatch(1);
    private final AtomicInteger refusals = new AtomicInteger();

    void release() {
        released.countDown();
    }

    /** How many timed polls have come away empty-handed while tasks were held back. */
    int refusals() {
        return refusals.get();
    }

    @Override
    public Runnable take() throws InterruptedException {
        released.await();
        return super.take();
    }

    @Override
    public Runnable poll() {
        return released.getCount() == 0 ? super.poll() : null;
    }

    @Override
    public Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
        if (released.await(timeout, unit)) {
            return super.poll(timeout, unit);
        }
        refusals.incrementAndGet();
        return null;
    }

    @Override
    public int drainTo(Collection<? super Runnable> sink) {
        return released.getCount() == 0 ? super.drainTo(sink) : 0;
    }
}
