package dev.baton.executor;

import dev.baton.executor.internal.backlog.Envelope;
import dev.baton.executor.internal.future.ForeignFutures;
import dev.baton.executor.internal.jdk.ForkJoinQueues;
import dev.baton.executor.internal.jdk.JdkQueues;
import dev.baton.executor.internal.lane.Host;
import dev.baton.executor.internal.lane.Slice;
import dev.baton.executor.internal.monitor.Ending;
import dev.baton.executor.internal.monitor.Monitor;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Any executor, as the host of a {@link KeyedExecutor}'s lanes. {@link PoolHost} knows more about one of our own. */
class ExecutorHost implements Host {
    // No thread has either as its id.
    private static final long NOBODY = 0;
    private static final long SEVERAL = -1;

    final Executor executor;
    private final @Nullable ExecutorService lifecycle;
    private final AtomicBoolean offering = new AtomicBoolean();

    /** The id of the one thread that has submitted every task so far. */
    private final AtomicLong onlySubmitter = new AtomicLong(NOBODY);

    ExecutorHost(Executor executor) {
        this.executor = executor;
        lifecycle = lifecycleOf(executor);
    }

    /** A container's managed executor throws from every method of its life cycle. */
    private static @Nullable ExecutorService lifecycleOf(Executor executor) {
        try {
            if (executor instanceof ExecutorService service) {
                boolean unused = service.isShutdown();
                return service;
            }
            return null;
        } catch (IllegalStateException | UnsupportedOperationException managed) {
            return null;
        }
    }

    /** Makes a task's job, on the submitting thread. */
    Runnable wrap(Runnable task) {
        long caller = Thread.currentThread().getId();
        long only = onlySubmitter.get();
        if (only != SEVERAL && only != caller && !onlySubmitter.compareAndSet(NOBODY, caller)) {
            onlySubmitter.set(SEVERAL);
        }
        return task;
    }

    @Override
    public void execute(Runnable turn) {
        executor.execute(turn);
    }

    /** Whether {@link #executeLast} might wait for room, as any code that we do not know might. */
    boolean mayBlock() {
        return !JdkQueues.neverBlocks(executor);
    }

    /** An executor that runs on the only submitter may be confined to that thread, which calls it in any case. */
    private boolean needsAnotherThread() {
        return mayBlock() && onlySubmitter.get() != Thread.currentThread().getId();
    }

    @Override
    public final Slice slice() {
        return needsAnotherThread() ? Slice.LONG : Slice.SHORT;
    }

    /**
     * Only the executor's threads can make room, so another has to wait for it, and one at a time is enough. It is a new
     * thread so that it has the worker's class loader and inheritable thread-locals, which the executor may pass on.
     */
    @Override
    public final boolean withoutBlocking(Runnable offer) {
        if (!needsAnotherThread()) {
            offer.run();
            return true;
        }
        if (!offering.compareAndSet(false, true)) {
            return false;
        }
        try {
            Thread offerer =
                    new Thread(() -> makeOffer(offer), Thread.currentThread().getName() + "-next-turn");
            // If the executor ends first, room may never come.
            offerer.setDaemon(true);
            offerer.start();
            return true;
        } catch (RuntimeException | Error noThread) {
            offering.set(false);
            return false;
        }
    }

    private void makeOffer(Runnable offer) {
        try {
            offer.run();
        } finally {
            offering.set(false);
        }
    }

    /** A full pool would set off its rejection handler, which might lose the turn or drop another task for it. */
    @Override
    public boolean executeLast(Runnable turn) {
        if (JdkQueues.isFullPool(executor)) {
            return false;
        }
        ForkJoinQueues.executeLast(executor, turn);
        return true;
    }

    @Override
    public boolean isShutdown() {
        return lifecycle != null && lifecycle.isShutdown();
    }

    /** In most executors, the interrupt is all that tells {@code shutdownNow} from {@code shutdown}. */
    @Override
    public boolean isStopped(boolean interrupted) {
        return interrupted && isShutdown() && !ForkJoinQueues.isPoolThatGoesOn(executor);
    }

    @Override
    public boolean isCallerAWorker() {
        return false;
    }

    @Override
    public Ending run(Runnable job) {
        Runnable task = Envelope.taskOf(job);
        Monitor.TaskRun timed = starting(job);
        try {
            job.run();
        } catch (Throwable thrown) {
            // If a decorator throws before a future has run, nothing else will release its waiters.
            cancel(task);
            ended(timed, task, thrown, /* reported= */ false);
            reportUncaught(thrown);
            return Ending.THREW;
        }
        if (task instanceof FutureTask<?> own) {
            ended(timed, task, own.peekFailure(), /* reported= */ true);
            return own.ending();
        }
        Future<?> foreign = task instanceof Future<?> future ? future : null;
        Throwable failure = foreign == null ? null : ForeignFutures.failureOf(foreign);
        ended(timed, task, failure, /* reported= */ false);
        if (failure != null) {
            return Ending.THREW;
        }
        return foreign != null && ForeignFutures.isCancelled(foreign) ? Ending.CANCELLED : Ending.RETURNED;
    }

    Monitor.@Nullable TaskRun starting(Runnable job) {
        return null;
    }

    /** A failure is {@code reported} if the task is a future that has told its pool itself. */
    void ended(Monitor.@Nullable TaskRun timed, Runnable task, @Nullable Throwable failure, boolean reported) {
        if (failure instanceof InterruptedException && isShutdown()) {
            // The task has used up the interrupt that isStopped goes by.
            Thread.currentThread().interrupt();
        }
    }

    /** As if the thread had died of it, though it lives on to run the rest of the lane. */
    private static void reportUncaught(Throwable thrown) {
        try {
            Thread thread = Thread.currentThread();
            thread.getUncaughtExceptionHandler().uncaughtException(thread, thrown);
        } catch (Throwable ignored) {
            // The JVM too ignores what a handler throws.
        }
    }

    @Override
    public void cancel(Runnable job) {
        try {
            if (Envelope.taskOf(job) instanceof Future<?> future) {
                future.cancel(false);
            }
        } catch (Throwable thrown) {
            reportUncaught(thrown);
        }
    }
}
