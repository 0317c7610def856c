package dev.baton.executor.internal.backlog;

import dev.baton.sync.internal.Backoff;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * A backlog on the JDK's linked queue, whose {@code take} parks at once. A worker backs off here first, as it would inside
 * one of Baton's queues. That is purely for speed: it always ends in the queue's own {@code take}.
 *
 * <p>The JDK's other buffers have one lock, on which a worker that stays awake slows the submitter down. And timed waits do
 * not back off: one worker would get every job, and the rest would retire only to be replaced.
 */
public final class JdkLinkedBacklog extends QueueBacklog {
    /** So that about a quarter of the queue fills, at most, while a worker stands back. */
    private static final long PAUSE_NANOS_PER_SLOT = 10;

    private final Backoff backoff = new Backoff();
    private final long longestPauseNanos;

    public JdkLinkedBacklog(BlockingQueue<Runnable> queue, boolean holdsEnvelopes) {
        super(queue, holdsEnvelopes);
        longestPauseNanos = queue.remainingCapacity() * PAUSE_NANOS_PER_SLOT;
    }

    public static boolean suits(BlockingQueue<Runnable> queue) {
        return queue.getClass() == LinkedBlockingQueue.class;
    }

    @Override
    public Runnable take() throws InterruptedException {
        if (!backoff.skipsThisWait()) {
            backoff.letAdvance(queue(), BlockingQueue::size, longestPauseNanos);
            if (isEmpty()) {
                backoff.spinUntil(queue(), jobs -> !jobs.isEmpty(), Long.MAX_VALUE);
            }
        }
        return super.take();
    }
}
