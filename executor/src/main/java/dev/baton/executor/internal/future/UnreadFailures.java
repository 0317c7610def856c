package dev.baton.executor.internal.future;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.executor.internal.monitor.Log;
import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Logs the failures of a pool's futures that are collected unread. While there are any to follow, it looks at them after
 * each garbage collection.
 *
 * <p>What is to be logged must be held until then, but an exception may refer to its own future. So once a future has
 * survived a collection unread, a {@link FailureCopy} is held in the exception's place.
 */
public final class UnreadFailures {
    /** Tasks can fail faster than anything can be logged, so this bounds the memory and the log. */
    static final int MOST_FOLLOWED = 10_000;

    /**
     * Following a future keeps Baton's classes loaded. If those are an application's own, and it holds the future in a
     * static field, neither would ever be collected. So there a terminated pool gives up after this many collections.
     */
    private static final int LOOKS_AFTER_TERMINATION =
            UnreadFailures.class.getClassLoader() == ClassLoader.getSystemClassLoader() ? Integer.MAX_VALUE : 4;

    /** One failure that has not been read. */
    final class Watch {
        private final WeakReference<Future<?>> future;
        private final String poolName;
        private final String taskName;
        private Throwable cause;

        private Watch(Future<?> future, Throwable cause, String poolName, String taskName) {
            this.future = new WeakReference<>(future);
            this.cause = cause;
            this.poolName = poolName;
            this.taskName = taskName;
        }

        /** Returns whether it was still being followed. */
        @CanIgnoreReturnValue
        boolean end() {
            return watches.remove(this);
        }
    }

    /** A class of its own, so that its daemon thread starts with the first failure and not before. */
    private static final class Collector {
        static final Cleaner CLEANER = Cleaner.create();
    }

    private final Set<Watch> watches = Collections.newSetFromMap(new ConcurrentHashMap<>());
    private final AtomicLong notFollowed = new AtomicLong();
    private final AtomicBoolean awaitingCollection = new AtomicBoolean();
    private volatile boolean poolTerminated;
    private int looksAfterTermination;

    public void follow(Future<?> future, Failure failure, String poolName, String taskName) {
        if (watches.size() >= MOST_FOLLOWED) {
            notFollowed.incrementAndGet();
            return;
        }
        Watch watch = new Watch(future, failure.peek(), poolName, taskName);
        watches.add(watch);
        failure.endWhenRead(watch);
        awaitCollection();
    }

    public void poolTerminated() {
        poolTerminated = true;
    }

    /** A watch is added and then the flag read; a look clears the flag and then reads the watches. */
    private void awaitCollection() {
        if (!watches.isEmpty() && !awaitingCollection.get() && awaitingCollection.compareAndSet(false, true)) {
            Collector.CLEANER.register(new Object(), this::look);
        }
    }

    private void look() {
        awaitingCollection.set(false);
        // First, or a collection during this look would go unnoticed.
        awaitCollection();
        boolean givesUp = poolTerminated && ++looksAfterTermination > LOOKS_AFTER_TERMINATION;
        for (Watch watch : watches) {
            if (watch.future.refersTo(null)) {
                if (watch.end()) {
                    Log.unreadFailure(watch.poolName, watch.taskName, watch.cause, notFollowed.getAndSet(0));
                }
            } else if (givesUp) {
                watch.end();
            } else if (!(watch.cause instanceof FailureCopy)) {
                watch.cause = FailureCopy.of(watch.cause);
            }
        }
    }
}
