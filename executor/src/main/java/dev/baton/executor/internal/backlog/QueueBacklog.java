package dev.baton.executor.internal.backlog;

import dev.baton.queues.ArrayBlockingQueue;
import dev.baton.queues.LinkedBlockingQueue;
import dev.baton.queues.TwoLockQueue;
import dev.baton.queues.internal.PoolAccess;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A backlog that is a blocking queue.
 *
 * <p>People subclass queues to count, meter and block. So any queue but a stock one, exactly, gets only the calls that the
 * JDK's pool would make, with arguments that it could have held.
 */
public class QueueBacklog implements Backlog {
    private final BlockingQueue<Runnable> queue;
    private final boolean holdsEnvelopes;
    private final boolean plain;
    private final boolean subclassed;
    private final boolean handsOff;

    public QueueBacklog(BlockingQueue<Runnable> queue, boolean holdsEnvelopes) {
        this.queue = queue;
        this.holdsEnvelopes = holdsEnvelopes;
        Class<?> type = queue.getClass();
        plain = type == LinkedBlockingQueue.class
                || type == ArrayBlockingQueue.class
                || type == EnvelopeQueue.class
                || type == PriorityTaskQueue.class;
        String home = type.getPackageName();
        subclassed = !plain && !home.equals("java.util.concurrent") && !home.equals("dev.baton.queues");
        handsOff = !subclassed && type.getSimpleName().equals("SynchronousQueue");
        if (plain && queue instanceof TwoLockQueue<?> own) {
            PoolAccess.get().treatConsumersAsWorkers(own);
        }
    }

    @Override
    public BlockingQueue<Runnable> queue() {
        return queue;
    }

    @Override
    public boolean offer(Runnable job) {
        return queue.offer(job);
    }

    @Override
    public Runnable take() throws InterruptedException {
        return queue.take();
    }

    @Override
    public @Nullable Runnable poll(long nanos) throws InterruptedException {
        return queue.poll(nanos, TimeUnit.NANOSECONDS);
    }

    @Override
    public @Nullable Runnable pollReady() {
        return subclassed || handsOff ? null : queue.poll();
    }

    /** Removing an equal job in this one's place would lose an accepted task and run a rejected one. */
    @Override
    public boolean withdraw(Runnable job) {
        if (!subclassed) {
            return removeOne(queued -> queued == job);
        }
        if (job instanceof Envelope envelope) {
            envelope.equalsOnlyItself = true;
            try {
                return queue.remove(envelope);
            } finally {
                envelope.equalsOnlyItself = false;
            }
        }
        return queue.remove(job);
    }

    @Override
    public boolean remove(@Nullable Runnable task) {
        return queue.remove(holdsEnvelopes && task != null ? Envelope.orderedAs(task, task, Envelope.UNTIMED) : task);
    }

    @Override
    public @Nullable Runnable removeNewest(Runnable task) {
        if (subclassed && !holdsEnvelopes) {
            return queue.remove(task) ? task : null;
        }
        if (subclassed) {
            for (Runnable job : queue) {
                if (Envelope.taskOf(job) == task && withdraw(job)) {
                    return job;
                }
            }
            return null;
        }
        SearchKey key = new SearchKey(job -> Envelope.taskOf(job) == task);
        return removeMatch(key) ? key.match : null;
    }

    @Override
    public boolean removeOne(Predicate<Runnable> filter) {
        return removeMatch(new SearchKey(filter));
    }

    @SuppressWarnings("CollectionIncompatibleType")
    boolean removeMatch(SearchKey key) {
        return queue.remove(key);
    }

    @Override
    public void removeIf(Predicate<Runnable> filter) {
        if (!subclassed) {
            queue.removeIf(filter);
            return;
        }
        try {
            for (Iterator<Runnable> jobs = queue.iterator(); jobs.hasNext(); ) {
                if (filter.test(jobs.next())) {
                    jobs.remove();
                }
            }
        } catch (ConcurrentModificationException failFastIterator) {
            Stream.of(queue.toArray(new Runnable[0])).filter(filter).forEach(queue::remove);
        }
    }

    @Override
    public List<Runnable> withdrawAll(Predicate<Runnable> filter) {
        if (subclassed) {
            return Backlog.super.withdrawAll(filter);
        }
        List<Runnable> withdrawn = new ArrayList<>();
        if (queue instanceof PriorityTaskQueue ordered) {
            // There the oldest are not at the head.
            ordered.remove(Integer.MAX_VALUE, job -> filter.test(job) && withdrawn.add(job));
        } else {
            for (SearchKey key = new SearchKey(filter); removeMatch(key); ) {
                withdrawn.add(Objects.requireNonNull(key.match));
            }
        }
        return withdrawn;
    }

    @Override
    public List<Runnable> drain() {
        List<Runnable> jobs = new ArrayList<>();
        queue.drainTo(jobs);
        // A delay queue drains only what is due. A job that comes late is left for its submitter to withdraw.
        if (!plain && !queue.isEmpty()) {
            for (Runnable job : queue.toArray(new Runnable[0])) {
                if (withdraw(job)) {
                    jobs.add(job);
                }
            }
        }
        return jobs;
    }

    @Override
    public boolean isEmpty() {
        return queue.isEmpty();
    }

    @Override
    public int size() {
        return queue.size();
    }

    @Override
    public boolean isLockedByCaller() {
        return queue instanceof PriorityTaskQueue ordered
                ? ordered.isLockedByCaller()
                : plain && PoolAccess.get().isLockedByCaller((TwoLockQueue<?>) queue);
    }

    @Override
    public boolean isSubclassed() {
        return subclassed;
    }

    @Override
    public boolean isPlain() {
        return plain;
    }

    @Override
    public boolean handsOff() {
        return handsOff;
    }

    @Override
    public boolean offerWithin(Runnable job, long nanos) throws InterruptedException {
        return queue.offer(job, nanos, TimeUnit.NANOSECONDS);
    }
}
