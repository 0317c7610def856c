package dev.baton.executor;

import java.lang.ref.Cleaner;

/** The outcome of a future whose task threw. In a pool's future, it is logged if the future is collected unread. */
final class Failure {
    /** Stands in when there is no memory even for a {@code Failure}, so that waiters are released all the same. */
    private static final Failure UNRECORDED =
            new Failure(new OutOfMemoryError("The task failed, and no memory was left to record how"));

    private final Throwable cause;
    private volatile boolean read;

    private Failure(Throwable cause) {
        this.cause = cause;
    }

    /** Loads this class, and with it the stand-in, while there is still memory to do so. */
    static void prepare() {}

    static Failure of(Throwable cause) {
        try {
            return new Failure(cause);
        } catch (OutOfMemoryError full) {
            return UNRECORDED;
        }
    }

    Throwable peek() {
        return cause;
    }

    Throwable read() {
        read = true;
        return cause;
    }

    /** The action holds the pool's name only: through the pool it could reach the future, and keep it for ever. */
    void logIfUnreadWhenCollected(FutureTask<?> future, String poolName) {
        Collector.CLEANER.register(future, () -> {
            if (!read) {
                Log.unreadFailure(poolName, cause);
            }
        });
    }

    @Override
    public String toString() {
        return String.valueOf(cause);
    }

    /** A class of its own, so that the cleaner's daemon thread starts with the first failure and not before. */
    private static final class Collector {
        static final Cleaner CLEANER = Cleaner.create();
    }
}
