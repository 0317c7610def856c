package dev.baton.executor.internal.backlog;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The backlog on the builder's own queue, whose public methods show tasks. This reaches past them to the jobs. */
public final class EnvelopeBacklog extends QueueBacklog {
    private final EnvelopeQueue queue;

    public EnvelopeBacklog(int capacity) {
        this(new EnvelopeQueue(capacity));
    }

    private EnvelopeBacklog(EnvelopeQueue queue) {
        super(queue, false);
        this.queue = queue;
    }

    @Override
    public Runnable take() throws InterruptedException {
        return queue.takeJob();
    }

    @Override
    public @Nullable Runnable poll(long nanos) throws InterruptedException {
        return queue.pollJob(nanos);
    }

    @Override
    public @Nullable Runnable pollReady() {
        return queue.pollJob();
    }

    @Override
    boolean removeMatch(SearchKey key) {
        return queue.removeJob(key);
    }

    @Override
    public void removeIf(Predicate<Runnable> filter) {
        queue.removeJobsIf(filter);
    }

    @Override
    public boolean hidesEnvelopes() {
        return true;
    }
}
