package dev.baton.executor.internal.future;

import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The outcome of a future whose task threw. */
public final class Failure {
    /** Stands in when there is no memory even for a {@code Failure}, so that waiters are released all the same. */
    private static final Failure UNRECORDED = new Failure(new NoMemory());

    private final Throwable cause;
    private volatile UnreadFailures.@Nullable Watch watch;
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
            UnreadFailures.Watch started = watch;
            if (started != null) {
                started.end();
                watch = null;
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

    void endWhenRead(UnreadFailures.Watch started) {
        if (this != UNRECORDED) {
            watch = started;
        }
        if (read || this == UNRECORDED) {
            started.end();
        }
    }

    @Override
    public String toString() {
        return String.valueOf(cause);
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
