package dev.baton.executor.internal.backlog;

import dev.baton.sync.internal.Backoff;
import java.util.concurrent.BlockingQueue;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * A backlog on the JDK's unbounded linked queue, whose {@code take} parks at once. A worker backs off here first, as it would
 * inside one of Baton's queues. That is purely for speed: it always ends in the queue's own {@code take}.
 *
 * <p>Timed waits do not back off: one worker would get every job, and the rest would retire only to be replaced. Nor would it
 * suit the JDK's other buffers. A bounded one could fill up while its worker yields, and where there is one lock, a worker
 * that stays awake slows the submitter down.
 */
public final class JdkLinkedBacklog extends QueueBacklog {
    private static final ToLongFunction<BlockingQueue<?>> SIZE = BlockingQueue::size;
    private static final Predicate<BlockingQueue<?>> HAS_JOB = Predicate.not(BlockingQueue::isEmpty);

    private final Backoff backoff = new Backoff();

    public JdkLinkedBacklog(BlockingQueue<Runnable> queue, boolean holdsEnvelopes) {
        super(queue, holdsEnvelopes);
    }

    @Override
    public Runnable take() throws InterruptedException {
        if (!backoff.skipsThisWait()) {
            backOff();
        }
        return super.take();
    }

    private void backOff() {
        try {
            backoff.letAdvance(queue(), SIZE, Long.MAX_VALUE);
            if (isEmpty()) {
                backoff.spinUntil(queue(), HAS_JOB, Long.MAX_VALUE);
            }
        } catch (OutOfMemoryError heapFull) {
            // The first back-off needs memory to link its calls, and must not end the worker for want of it.
        }
    }
}
