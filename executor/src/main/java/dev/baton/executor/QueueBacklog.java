package dev.baton.executor;

import dev.baton.queues.ArrayBlockingQueue;
import dev.baton.queues.LinkedBlockingQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The plain backlog: the user's queue and nothing else. */
class QueueBacklog implements Backlog {
    private final BlockingQueue<Runnable> queue;

    QueueBacklog(BlockingQueue<Runnable> queue) {
        this.queue = queue;
    }

    /** Whether the queue is one of Baton's buffered ones, whose costs and ways of searching are known. */
    static boolean isBatonBuffer(BlockingQueue<Runnable> queue) {
        return queue instanceof LinkedBlockingQueue || queue instanceof ArrayBlockingQueue;
    }

    /** As {@link #isBatonBuffer}, and not a subclass, which might count on workers calling {@code take}. */
    static boolean isPlainBatonBuffer(BlockingQueue<Runnable> queue) {
        return queue.getClass() == LinkedBlockingQueue.class || queue.getClass() == ArrayBlockingQueue.class;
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
    public @Nullable Runnable poll() {
        return queue.poll();
    }

    @Override
    public boolean withdraw(Runnable job) {
        // Removing an equal task in this one's place would lose an accepted task and run a rejected one. A foreign
        // queue may search by comparison or by cast, so it gets the task itself.
        return queue.remove(isBatonBuffer(queue) ? SearchKey.sameAs(job) : job);
    }

    @Override
    public @Nullable Runnable remove(@Nullable Runnable task) {
        return queue.remove(task) ? task : null;
    }

    @Override
    public List<Runnable> removeIf(Predicate<Runnable> filter) {
        List<Runnable> matched = new ArrayList<>();
        queue.removeIf(task -> filter.test(task) && matched.add(task));
        return matched;
    }

    @Override
    public List<Runnable> drain() {
        List<Runnable> tasks = new ArrayList<>();
        queue.drainTo(tasks);
        // A delay queue drains only what is due. A job that comes late is left for its submitter to withdraw.
        if (!queue.isEmpty()) {
            for (Runnable task : queue.toArray(new Runnable[0])) {
                if (withdraw(task)) {
                    tasks.add(task);
                }
            }
        }
        return tasks;
    }

    @Override
    public boolean isEmpty() {
        return queue.isEmpty();
    }

    @Override
    public int size() {
        return queue.size();
    }
}
