package dev.baton.executor;

import dev.baton.executor.internal.Wrapper;
import dev.baton.executor.internal.backlog.Envelope;

/** Looks through envelopes and our own futures. */
final class Tasks {
    private Tasks() {}

    /** What the user handed over: for {@code submit}, the runnable or callable and not its future. */
    static Object sourceOf(Runnable job) {
        Object source = Envelope.taskOf(job);
        while (true) {
            Object inner = source instanceof Wrapper wrapper
                    ? wrapper.wrapped()
                    : source.getClass() == FutureTask.class ? ((FutureTask<?>) source).callable() : null;
            if (inner == null) {
                return source;
            }
            source = inner;
        }
    }

    /** Whether the future has none of the user's code around its task, in {@code run} or {@code done} for example. */
    static boolean isPlain(FutureTask<?> future) {
        return future.getClass() == FutureTask.class
                || (future instanceof NestableFuture && !(future instanceof AsyncTask))
                || (future instanceof Wrapper wrapper
                        && wrapper.wrapped() instanceof FutureTask<?> inner
                        && isPlain(inner));
    }
}
