package dev.baton.executor.internal.future;

import dev.baton.executor.internal.monitor.Log;
import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of a future whose task threw. In a pool's future, it is logged if the future is collected unread.
 *
 * <p>What is to be logged must be held until then, but an exception may refer to its own future. So if the future
 * survives a garbage collection unread, a {@link FailureCopy} is held in the exception's place.
 */
public final class Failure {
    /** Stands in when there is no memory even for a {@code Failure}, so that waiters are released all the same. */
    private static final Failure UNRECORDED = new Failure(new NoMemory());

    private final Throwable cause;
    private volatile @Nullable Watch watch;
    private volatile boolean read;

    private Failure(Throwable cause) {
        this.cause = cause;
    }

    /** Loads this class, and with it the stand-in, while there is still memory to do so. */
    public static void prepare() {}

    public static Failure of(Throwable cause) {
        try {
            return new Failure(cause);
        } catch (OutOfMemoryError full) {
            return UNRECORDED;
        }
    }

    public Throwable peek() {
        return cause;
    }

    /** The reader writes its flag and then looks for the watch; the watch is set and then looks at the flag. */
    public Throwable read() {
        if (!read && !isReadOnlyForItsState()) {
            read = true;
            Watch started = watch;
            if (started != null) {
                started.end();
            }
        }
        return cause;
    }

    /** From JDK 19, two default methods of {@code Future} call {@code get} and then keep its exception to themselves. */
    private static boolean isReadOnlyForItsState() {
        return Runtime.version().feature() >= 19
                && StackWalker.getInstance()
                        .walk(frames -> frames.limit(6)
                                .anyMatch(frame -> frame.getClassName().equals(Future.class.getName())
                                        && !frame.getMethodName().equals("exceptionNow")));
    }

    public void logIfNeverRead(Future<?> future, String poolName, String taskName) {
        if (read || this == UNRECORDED) {
            return;
        }
        Watch started = new Watch(future, cause, poolName, taskName);
        watch = started;
        if (read) {
            started.end();
        } else {
            Watch.CLEANER.register(new Object(), started::afterCollection);
        }
    }

    @Override
    public String toString() {
        return String.valueOf(cause);
    }

    private static final class Watch {
        /** Here, so that its daemon thread starts with the first failure and not before. */
        static final Cleaner CLEANER = Cleaner.create();

        private final WeakReference<Future<?>> future;
        private final String poolName;
        private final String taskName;

        /** The exception, then its copy; null once it has been read. */
        private final AtomicReference<@Nullable Throwable> unread;

        Watch(Future<?> future, Throwable cause, String poolName, String taskName) {
            this.future = new WeakReference<>(future);
            this.poolName = poolName;
            this.taskName = taskName;
            unread = new AtomicReference<>(cause);
        }

        void end() {
            unread.set(null);
        }

        void afterCollection() {
            Future<?> survivor = future.get();
            Throwable cause = unread.get();
            if (survivor == null) {
                log();
            } else if (cause != null && unread.compareAndSet(cause, FailureCopy.of(cause))) {
                CLEANER.register(survivor, this::log);
            }
        }

        private void log() {
            Throwable cause = unread.getAndSet(null);
            if (cause != null) {
                Log.unreadFailure(poolName, taskName, cause);
            }
        }
    }

    /** Has no stack trace, which would keep the classes of whoever made the first future loaded for ever. */
    @SuppressWarnings("serial")
    private static final class NoMemory extends OutOfMemoryError {
        NoMemory() {
            super("The task failed, and no memory was left to record how");
        }

        @Override
        @SuppressWarnings("UnsynchronizedOverridesSynchronized")
        public Throwable fillInStackTrace() {
            return this;
        }
    }
}
