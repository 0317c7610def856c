package dev.baton.executor;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.executor.internal.Arguments;
import dev.baton.executor.internal.Hashing;
import dev.baton.executor.internal.monitor.Log;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/**
 * A fixed number of {@linkplain EventLoop event loops}, and the choice among them. Bind each session, connection or
 * account to a loop, and run all its work there. The loops do no I/O, and each starts its thread with its first task.
 *
 * <p>A task that blocks holds up everything else on its loop. Where tasks may block, use a {@link KeyedExecutor}.
 */
public final class EventLoopGroup implements AutoCloseable {
    private static final AtomicLong UNNAMED_GROUPS = new AtomicLong();

    private final List<EventLoop> loops;
    private final AtomicLong turns = new AtomicLong();

    /**
     * Creates a group called {@code loops-N}.
     *
     * @param size the number of loops
     * @throws IllegalArgumentException if it is not positive
     */
    public EventLoopGroup(int size) {
        this(settingsFor(size));
    }

    /**
     * Creates a group with a builder's name, thread factory, decorator, listeners and other options of a scheduled pool.
     *
     * @param settings the configuration, which is copied; its core size is the number of loops
     * @throws IllegalArgumentException if the core size is zero, or an option cannot apply to event loops
     */
    public EventLoopGroup(PoolBuilder settings) {
        int size = requireNonNull(settings, "settings").loopCount();
        String name = settings.name != null ? settings.name : "loops-" + UNNAMED_GROUPS.incrementAndGet();
        loops = IntStream.rangeClosed(1, size)
                .mapToObj(number -> newLoop(settings, name + "-" + number))
                .toList();
    }

    private static PoolBuilder settingsFor(int size) {
        Arguments.require(size > 0, "size must be positive", size);
        return ThreadPoolExecutor.builder().corePoolSize(size);
    }

    private static EventLoop newLoop(PoolBuilder group, String name) {
        PoolBuilder settings = group.forOneLoop(name);
        TaskDecorator decorator = group.taskDecorator;
        if (decorator != null) {
            settings.taskDecorator(task -> task instanceof ScheduledTask
                    ? survivable(task, decorator.decorate(task), name)
                    : decorator.decorate(task));
        }
        return new EventLoop(settings.buildScheduled());
    }

    /** A decorator's wrapper runs outside the future, so nothing else would keep its failure from ending the thread. */
    private static Runnable survivable(Runnable future, Runnable decorated, String loop) {
        requireNonNull(decorated, "the task decorator returned null");
        return () -> {
            try {
                decorated.run();
            } catch (Throwable failure) {
                Log.decoratorFailed(loop, failure);
                ((Future<?>) future).cancel(false);
            }
        };
    }

    /**
     * Chooses a loop by a key's hash code.
     *
     * @param key any object
     * @return the same loop for all equal keys
     */
    public EventLoop forKey(Object key) {
        return loops.get(Hashing.indexOf(requireNonNull(key, "key"), loops.size()));
    }

    /** {@return each loop in turn} */
    public EventLoop next() {
        return loops.get(Math.floorMod(turns.getAndIncrement(), loops.size()));
    }

    /** {@return the loops, in the order of their numbers} */
    public List<EventLoop> loops() {
        return loops;
    }

    /** Accepts no more tasks, not even from one loop to another. Lets those that are due finish, and cancels the rest. */
    public void shutdown() {
        loops.forEach(EventLoop::shutdown);
    }

    /**
     * Accepts no more tasks, interrupts those running and empties the loops. Does not wait.
     *
     * @return the tasks that never started, not cancelled; for a timer or {@code submit}, the future
     */
    @CanIgnoreReturnValue
    public List<Runnable> shutdownNow() {
        return loops.stream().flatMap(loop -> loop.shutdownNow().stream()).toList();
    }

    /**
     * Shuts all the loops down in stages, as {@link ThreadPoolExecutor#shutdownGracefully} does a pool.
     *
     * @param drainTime how long accepted tasks have to finish
     * @param interruptTime how long interrupted tasks then have to end
     * @return what never started, and which threads are stuck
     * @throws IllegalArgumentException if a time is negative
     */
    @CanIgnoreReturnValue
    public ShutdownReport shutdownGracefully(Duration drainTime, Duration interruptTime) {
        long drainNanos = Arguments.toNanos(drainTime, "drainTime");
        long interruptNanos = Arguments.toNanos(interruptTime, "interruptTime");
        loops.forEach(loop -> loop.pool.scheduler().checkMayWait());
        shutdown();
        List<Runnable> neverStarted = abandonAfter(drainNanos).stream()
                .flatMap(report -> report.neverStarted().stream())
                .toList();
        List<ShutdownReport> last = abandonAfter(interruptNanos);
        return new ShutdownReport(
                last.stream().allMatch(ShutdownReport::terminated),
                neverStarted,
                last.stream().flatMap(report -> report.stuckThreads().stream()).toList());
    }

    private List<ShutdownReport> abandonAfter(long nanos) {
        try {
            boolean unused = awaitLoops(nanos);
        } catch (InterruptedException skipTheWaits) {
            Thread.currentThread().interrupt();
        }
        return loops.stream()
                .map(loop -> loop.pool.shutdownGracefully(Duration.ZERO, Duration.ZERO))
                .toList();
    }

    /**
     * Waits for every loop to terminate.
     *
     * @param timeout the longest wait, for all together
     * @param unit the unit of {@code timeout}
     * @return whether they have terminated
     * @throws InterruptedException if the caller is interrupted
     * @throws IllegalStateException if the caller is one of the loops
     */
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        loops.forEach(loop -> loop.pool.scheduler().checkMayWait());
        return awaitLoops(requireNonNull(unit, "unit").toNanos(timeout));
    }

    private boolean awaitLoops(long nanos) throws InterruptedException {
        long deadline = System.nanoTime() + Math.max(nanos, 0);
        for (EventLoop loop : loops) {
            if (!loop.pool.awaitTermination(deadline - System.nanoTime(), NANOSECONDS)) {
                return false;
            }
        }
        return true;
    }

    /** {@return whether every loop is shut down} */
    public boolean isShutdown() {
        return loops.stream().allMatch(EventLoop::isShutdown);
    }

    /** {@return whether every loop has terminated} */
    public boolean isTerminated() {
        return loops.stream().allMatch(EventLoop::isTerminated);
    }

    /** Shuts down and waits, as {@link ThreadPoolExecutor#close} does. One of the group's own loops does not wait. */
    @Override
    public void close() {
        shutdown();
        if (loops.stream().noneMatch(EventLoop::inEventLoop)) {
            loops.forEach(EventLoop::close);
        }
    }
}
