package dev.baton.executor.internal.backlog;

import dev.baton.sync.internal.Backoff;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * A backlog on the JDK's unbounded linked queue, whose {@code take} parks at once. A worker backs off here first, as it would
 * inside one of Baton's queues. That is purely for speed: it always ends in the queue's own {@code take}.
 *
 * <p>Timed waits do not back off: one worker would get every job, and the rest would retire only to be replaced.
 */
public final class JdkLinkedBacklog extends QueueBacklog {
    // Constants, since a lambda that is first linked on a full heap would end an idle worker.
    private static final ToLongFunction<BlockingQueue<?>> SIZE = BlockingQueue::size;
    private static final Predicate<BlockingQueue<?>> HAS_JOB = Predicate.not(BlockingQueue::isEmpty);

    private final Backoff backoff = new Backoff();

    public JdkLinkedBacklog(BlockingQueue<Runnable> queue, boolean holdsEnvelopes) {
        super(queue, holdsEnvelopes);
    }

    /**
     * A bounded queue could fill up while its worker yields. And the JDK's other buffers have one lock, on which a worker that
     * stays awake slows the submitter down.
     */
    public static boolean suits(BlockingQueue<Runnable> queue) {
        return queue.getClass() == LinkedBlockingQueue.class && queue.remainingCapacity() == Integer.MAX_VALUE;
    }

    @Override
    public Runnable take() throws InterruptedException {
        if (!backoff.skipsThisWait()) {
            backoff.letAdvance(queue(), SIZE, Long.MAX_VALUE);
            if (isEmpty()) {
                backoff.spinUntil(queue(), HAS_JOB, Long.MAX_VALUE);
            }
        }
        return super.take();
    }
}
