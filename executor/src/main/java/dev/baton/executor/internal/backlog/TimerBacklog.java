package dev.baton.executor.internal.backlog;

import static dev.baton.executor.internal.backlog.TimerClock.NEVER;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.Parker;
import dev.baton.sync.internal.StackGuard;
import dev.baton.sync.internal.WaitMode;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The backlog of a scheduled pool: {@link Timers}, and the waiting for them.
 *
 * <p>Idle workers follow the leader-follower pattern. The <em>leader</em> holds the {@link Leadership} and sleeps until
 * the first deadline. The others wait for that post. When the leader leaves with a job, one of them takes over. In
 * {@link #take}, none does if no timer is left.
 *
 * <p><b>The leader never oversleeps.</b> It names itself as the {@link #sleeper} and then reads the first deadline. A
 * submitter adds its timer and then, if that may be the first, reads the sleeper. So one of them sees the other.
 *
 * <p><b>No timer goes without a leader while a worker is idle.</b> A leader vacates its post and then looks for timers. A
 * submitter adds the first timer and then looks at the post. Whichever sees the other wakes a follower.
 */
public final class TimerBacklog implements Backlog {
    /** Linux lets a sleep overrun by this much, so the leader asks for that much less. If it wakes early, it sleeps on. */
    private static final long SLACK_NANOS = 50_000;

    public final TimerClock clock;

    private final BlockingQueue<Runnable> view = new TimerQueue(this);
    private final Leadership leadership = new Leadership();
    private final AtomicReference<@Nullable Thread> sleeper = new AtomicReference<>();
    private final Backoff backoff = new Backoff();

    /** Whether the leader's keep-alive has run out, so that it stays only for as long as a timer is pending. */
    private volatile boolean leaderIsOverstaying;

    /** Whether a task was ever given a timer other than the one that it knows. */
    private volatile boolean hasStrays;

    // Chosen before the first job is added.
    private Timers timers;
    private UnaryOperator<Runnable> preparation = UnaryOperator.identity();

    public TimerBacklog(TimerClock clock) {
        this.clock = clock;
        timers = new WheelTimers(clock);
    }

    @Override
    public BlockingQueue<Runnable> queue() {
        return view;
    }

    /** Has each job pass through this on the thread that takes it. Only before the first job is added. */
    public void prepareJobsWith(UnaryOperator<Runnable> preparation) {
        this.preparation = preparation;
    }

    /** Lets each task's own {@code compareTo} and {@code getDelay} decide. Only before the first timer is made. */
    public void orderByTasks() {
        timers = new HeapTimers(clock);
    }

    // Adding.

    /** Makes a timer that is due after the delay. */
    public Timer timerAfter(long delayNanos) {
        return timers.create(TimerClock.after(clock.now(), delayNanos), /* immediate= */ delayNanos <= 0);
    }

    /** Makes a timer with no delay. Reading the clock is a third of a hand-off, so it does only if the time can matter. */
    public Timer timerInLine(Runnable job) {
        return timers.needsTimes() || job instanceof Envelope ? timerAfter(0) : timers.create(0, /* immediate= */ true);
    }

    /** Makes a timer for a time on the {@link #clock}, which may have passed. */
    public Timer timerAt(long deadline) {
        return timers.create(deadline, /* immediate= */ false);
    }

    /** Sets a timer that has never been set. */
    public void add(Timer timer, Runnable job) {
        // The wait that listeners hear of begins when the task is due.
        timer.job = Envelope.submittedNanosOf(job) == Envelope.UNTIMED
                ? job
                : new Envelope(job, job, clock.toNanoTime(timer.deadline));
        if (timers.add(timer)) {
            wakeLeader();
        }
    }

    /** Adds a job with no delay. */
    @Override
    public boolean offer(Runnable job) {
        add(timerInLine(job), job);
        return true;
    }

    /** Adds a future that the user has put straight into the queue. */
    void addStray(Runnable task, Delayed future) {
        Timer timer = timerAfter(future.getDelay(NANOSECONDS));
        timer.asksTask = true;
        hasStrays = true;
        add(timer, task);
    }

    private void wakeLeader() {
        if (sleeper.get() != null) {
            // Or an overflow could come between taking the sleeper and waking it, and nobody else would.
            StackGuard.reserveForOneStep();
            Parker.unpark(sleeper.getAndSet(null));
        } else {
            leadership.fill();
        }
    }

    // Taking.

    @Override
    public @Nullable Runnable pollReady() {
        Runnable job = timers.poll();
        return job == null ? null : preparation.apply(job);
    }

    @Override
    public Runnable take() throws InterruptedException {
        leadership.take();
        try {
            return Objects.requireNonNull(lead(NEVER, /* overstays= */ false));
        } finally {
            leadership.vacate();
            if (leadership.hasQueuedThreads() && timers.needsLeader()) {
                leadership.fill();
            }
        }
    }

    @Override
    public @Nullable Runnable poll(long nanos) throws InterruptedException {
        return poll(nanos, /* overstays= */ false);
    }

    /** The last worker may not leave a timer behind. So the leader does not time out, only to wait again, while one is. */
    @Override
    public @Nullable Runnable pollAsLastWorker(long nanos) throws InterruptedException {
        return poll(nanos, /* overstays= */ true);
    }

    private @Nullable Runnable poll(long nanos, boolean overstays) throws InterruptedException {
        long giveUp = TimerClock.after(clock.now(), nanos);
        if (!leadership.tryTake(nanos)) {
            return pollReady();
        }
        try {
            return lead(giveUp, overstays);
        } finally {
            leaderIsOverstaying = false;
            leadership.vacate();
            // Even with no timer left. Or the followers would time out and retire, only to be replaced.
            leadership.fill();
        }
    }

    private @Nullable Runnable lead(long giveUp, boolean overstays) throws InterruptedException {
        for (boolean maySpin = true; ; maySpin = false) {
            Runnable job = pollReady();
            if (job != null) {
                return job;
            }
            boolean timedOut = giveUp != NEVER && giveUp <= clock.now();
            if (timedOut && !overstays) {
                return null;
            }
            if (maySpin && !timedOut && spin(giveUp)) {
                continue;
            }
            try {
                sleeper.set(Thread.currentThread());
                if (timedOut) {
                    // Before the look, or the last timer could be removed unseen by both sides.
                    leaderIsOverstaying = true;
                    if (isEmpty()) {
                        return null;
                    }
                }
                sleepUntil(Math.min(timers.nextDeadline(), timedOut ? NEVER : giveUp));
            } finally {
                sleeper.set(null);
            }
            WaitMode.throwIfInterrupted();
        }
    }

    private boolean spin(long giveUp) {
        long until = Math.min(timers.nextDeadline(), giveUp);
        // Keeps a yield from making a near timer late. The slack lets a spin last until it sees the timer due.
        long limitNanos = TimerClock.after(SLACK_NANOS, until - clock.now());
        return backoff.spinUntil(
                timers, seen -> seen.hasNewsBefore(until) || (until != NEVER && until <= clock.now()), limitNanos);
    }

    private void sleepUntil(long time) {
        // A wait for a lock since the leader named itself may have used up the permit of a wake-up.
        if (sleeper.get() == null) {
            return;
        }
        if (time == NEVER) {
            Parker.park(this);
        } else {
            long nanos = time - clock.now();
            Parker.parkNanos(this, nanos > SLACK_NANOS ? nanos - SLACK_NANOS : nanos);
        }
    }

    // Removing.

    /** The timer by which a future is pending: its own, unless the user has taken it out and put it back. */
    public Timer timerOf(Runnable future, Timer own) {
        return hasStrays && own.job == null ? Objects.requireNonNullElse(find(future), own) : own;
    }

    /** Returns whether the timer was pending. */
    @CanIgnoreReturnValue
    public boolean cancel(Timer timer) {
        if (timers.remove(timer) == null) {
            return false;
        }
        if (leaderIsOverstaying && isEmpty()) {
            wakeLeader();
        }
        return true;
    }

    @Override
    public boolean remove(@Nullable Runnable task) {
        return removeEqual(task);
    }

    boolean removeEqual(@Nullable Object task) {
        Timer timer = find(task);
        return timer != null && cancel(timer);
    }

    /** The pending timer whose task equals this one. Only a future of the user's own needs a search. */
    @Nullable
    Timer find(@Nullable Object task) {
        if (task instanceof Timer.Holder holder) {
            Timer own = holder.timerOn(clock);
            if (own != null && own.task() == task) {
                return own;
            }
            if (!hasStrays) {
                return null;
            }
        }
        return task == null ? null : timers.search(task::equals);
    }

    @Override
    public boolean withdraw(Runnable job) {
        return removeNewest(Envelope.taskOf(job)) != null;
    }

    @Override
    public @Nullable Runnable removeNewest(Runnable task) {
        Timer timer = task instanceof Timer.Holder ? find(task) : timers.search(pending -> pending == task);
        Runnable job = timer == null ? null : timer.job;
        return timer != null && cancel(timer) ? job : null;
    }

    @Override
    public void removeIf(Predicate<Runnable> filter) {
        for (Timer timer : timers.snapshot()) {
            Runnable job = timer.job;
            if (job != null && filter.test(job)) {
                cancel(timer);
            }
        }
    }

    @Override
    public List<Runnable> drain() {
        List<Runnable> jobs = timers.drain();
        wakeLeader();
        return jobs;
    }

    // Looking.

    /** The timers that are pending, in no order. */
    public List<Timer> pending() {
        return timers.snapshot();
    }

    @Nullable
    Runnable peek() {
        for (Timer first = timers.peek(); first != null; first = timers.peek()) {
            Runnable task = first.task();
            if (task != null) {
                return task;
            }
        }
        return null;
    }

    @Override
    public boolean isEmpty() {
        return size() == 0;
    }

    @Override
    public int size() {
        return timers.size();
    }

    @Override
    public boolean hidesEnvelopes() {
        return true;
    }
}
