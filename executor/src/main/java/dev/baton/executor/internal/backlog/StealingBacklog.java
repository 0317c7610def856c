package dev.baton.executor.internal.backlog;

import static java.util.Objects.requireNonNull;

import dev.baton.sync.ReentrantLock;
import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.StackGuard;
import dev.baton.sync.internal.WaitMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The backlog of a work-stealing pool: a queue for what comes from outside, and deques for what each worker adds.
 *
 * <p>A worker looks in its own deque, then in the queue, and then steals. Every few turns it starts with one of the
 * last two, so that no stream of tasks can starve a job elsewhere. Everywhere it takes the oldest job: a task may wait
 * for one submitted before it, and in a recursion the oldest is the largest.
 *
 * <p>Forks are offered to workers, and to nobody else: they are not listed, counted, removed or drained.
 */
public final class StealingBacklog implements Backlog {
    private static final int OUTSIDE_FIRST_EVERY = 8;

    /** Seldom, since a visit takes the victim's cache lines. */
    private static final int STEAL_FIRST_EVERY = 128;

    private final Backlog outside;
    private final AtomicReference<WorkerDeques[]> all = new AtomicReference<>(new WorkerDeques[0]);
    private final Sleepers sleepers = new Sleepers(this::hasJobs);
    private final Backoff backoff = new Backoff();
    private final StealingQueue view;

    /** Held to move jobs between deques, and so by any visit to all the deques that must not miss a job. */
    private final ReentrantLock moveLock = new ReentrantLock();

    private Runnable grow = () -> {};

    public StealingBacklog(EnvelopeBacklog outside) {
        this.outside = outside;
        view = new StealingQueue(this, outside.queue());
    }

    /** Only for a pool's constructor. */
    public void growWith(Runnable grow) {
        this.grow = grow;
    }

    // Workers and their deques.

    @Override
    public void workerStarted() {
        WorkerDeques.CURRENT.set(occupy());
    }

    private WorkerDeques occupy() {
        for (WorkerDeques deques : all()) {
            if (deques.occupied.compareAndSet(false, true)) {
                return deques;
            }
        }
        WorkerDeques added = new WorkerDeques(this);
        all.updateAndGet(before -> {
            WorkerDeques[] after = Arrays.copyOf(before, before.length + 1);
            after[before.length] = added;
            return after;
        });
        return added;
    }

    @Override
    public void workerEnded() {
        WorkerDeques own = own();
        WorkerDeques.CURRENT.remove();
        if (own != null) {
            own.occupied.set(false);
        }
    }

    /** The caller's deques, if it is a worker of this pool. */
    public @Nullable WorkerDeques own() {
        WorkerDeques current = WorkerDeques.current();
        return current != null && current.backlog == this ? current : null;
    }

    /** As many as the pool ever had workers at once. */
    public WorkerDeques[] all() {
        return requireNonNull(all.get());
    }

    @Override
    public boolean isForSubtasks() {
        return true;
    }

    // Adding.

    @Override
    public boolean offer(Runnable job) {
        WorkerDeques own = own();
        if (own != null) {
            own.tasks.push(job);
        } else if (!outside.offer(job)) {
            return false;
        }
        sleepers.signal();
        return true;
    }

    public void offerFork(WorkerDeques own, Runnable fork) {
        own.forks.push(fork);
        announce();
    }

    /** Finds a worker for a job that has not come through {@code execute}, which lets the pool grow by itself. */
    void announce() {
        sleepers.signal();
        grow.run();
    }

    // Taking.

    @Override
    public Runnable take() throws InterruptedException {
        return requireNonNull(await(WaitMode.INTERRUPTIBLE, 0));
    }

    @Override
    public @Nullable Runnable poll(long nanos) throws InterruptedException {
        return await(WaitMode.TIMED, WaitMode.TIMED.deadlineAfter(nanos));
    }

    private @Nullable Runnable await(WaitMode mode, long deadline) throws InterruptedException {
        WorkerDeques own = requireNonNull(own());
        own.tasks.trim();
        return sleepers.await(() -> standBackThenSearch(own, mode.nanosUntil(deadline)), mode, deadline);
    }

    /** To move a chain of tiny tasks, each of which submits the next, would cost several times a task and gain nothing. */
    private @Nullable Runnable standBackThenSearch(WorkerDeques own, long limitNanos) {
        if (outside.isEmpty() && chainProgress() > 0) {
            backoff.letAdvance(this, StealingBacklog::chainProgress, limitNanos);
        }
        return search(own);
    }

    /** Rises with each task that leaves a deque, but only while no job waits other than a worker's next. */
    private long chainProgress() {
        long taken = 0;
        for (WorkerDeques deques : all()) {
            if (deques.tasks.size() > 1 || !deques.forks.isEmpty()) {
                return 0;
            }
            taken += deques.tasks.taken();
        }
        return outside.isEmpty() ? taken : 0;
    }

    @Override
    public @Nullable Runnable pollReady() {
        return search(requireNonNull(own()));
    }

    private @Nullable Runnable search(WorkerDeques own) {
        int turn = ++own.turn;
        Runnable job = null;
        if (turn % OUTSIDE_FIRST_EVERY == 0) {
            job = turn % STEAL_FIRST_EVERY == 0 ? steal(own) : outside.pollReady();
        }
        if (job == null) {
            job = own.tasks.pollOldest();
        }
        if (job == null) {
            job = outside.pollReady();
        }
        return job != null ? job : stealAndStockUp(own);
    }

    /** From a long deque a thief takes a batch besides, or it would fight the owner for every job. */
    private @Nullable Runnable stealAndStockUp(WorkerDeques thief) {
        Runnable job = steal(thief);
        WorkDeque victim = all()[thief.nextVictim].tasks;
        if (job != null && victim.hasBatchToSpare() && victim != thief.tasks && moveLock.tryLock()) {
            try {
                victim.moveBatchTo(thief.tasks);
            } finally {
                moveLock.unlock();
            }
            // A worker that looked at the two deques meanwhile may have missed the batch in both.
            announce();
        }
        return job;
    }

    /** Goes round from where the last theft left off, so that every deque has its turn. */
    private @Nullable Runnable steal(WorkerDeques thief) {
        WorkerDeques[] victims = all();
        for (int visits = 0; visits < victims.length; visits++) {
            thief.nextVictim = thief.nextVictim + 1 < victims.length ? thief.nextVictim + 1 : 0;
            WorkerDeques victim = victims[thief.nextVictim];
            Runnable job = victim.tasks.pollOldest();
            if (job == null) {
                job = victim.pollFork();
            }
            if (job != null) {
                return job;
            }
        }
        return null;
    }

    private boolean hasJobs() {
        return !outside.isEmpty() || anyWorker(deques -> !deques.tasks.isEmpty() || !deques.forks.isEmpty());
    }

    /** A {@code forkJoin} in progress counts as work to come, so that {@code shutdown} leaves it its thieves. */
    @Override
    public boolean isEmpty() {
        return outside.isEmpty()
                && !anyWorker(deques -> deques.forking || !deques.tasks.isEmpty() || !deques.forks.isEmpty());
    }

    private boolean anyWorker(Predicate<WorkerDeques> test) {
        for (WorkerDeques deques : all()) {
            if (test.test(deques)) {
                return true;
            }
        }
        return false;
    }

    // Removing.

    @Override
    public boolean withdraw(Runnable job) {
        return removeFromDeques(job) != null || outside.withdraw(job);
    }

    @Override
    public @Nullable Runnable removeNewest(Runnable task) {
        Runnable job = removeFromDeques(task);
        return job != null ? job : outside.removeNewest(task);
    }

    private @Nullable Runnable removeFromDeques(Runnable wanted) {
        WorkerDeques own = own();
        Runnable job = own == null ? null : own.tasks.remove(wanted, /* byOwner= */ true);
        return job != null ? job : firstFromDeques(deque -> deque.remove(wanted, /* byOwner= */ false));
    }

    /** Visits the deques of tasks until one gives a job. No job moves between them meanwhile. */
    @Nullable
    Runnable firstFromDeques(Function<WorkDeque, @Nullable Runnable> visit) {
        // Or an overflow could leave the lock held, or a deque half closed up.
        StackGuard.reserve();
        moveLock.lock();
        try {
            for (WorkerDeques deques : all()) {
                Runnable job = visit.apply(deques.tasks);
                if (job != null) {
                    return job;
                }
            }
            return null;
        } finally {
            moveLock.unlock();
        }
    }

    private void forEachDeque(Consumer<WorkDeque> visit) {
        Runnable unused = firstFromDeques(deque -> {
            visit.accept(deque);
            return null;
        });
    }

    @Override
    public boolean remove(@Nullable Runnable task) {
        if (task == null) {
            return false;
        }
        return outside.remove(task)
                || jobsInDeques().stream()
                        .anyMatch(job -> task.equals(Envelope.taskOf(job)) && removeFromDeques(job) != null);
    }

    @Override
    public void removeIf(Predicate<Runnable> filter) {
        outside.removeIf(filter);
        List<Runnable> unused = withdrawFromDeques(filter);
    }

    @Override
    public List<Runnable> withdrawAll(Predicate<Runnable> filter) {
        List<Runnable> withdrawn = new ArrayList<>(outside.withdrawAll(filter));
        withdrawn.addAll(withdrawFromDeques(filter));
        return withdrawn;
    }

    /** The filter may be the user's code, so it is given a snapshot, with no lock held. */
    private List<Runnable> withdrawFromDeques(Predicate<Runnable> filter) {
        Set<Runnable> unwanted = Collections.newSetFromMap(new IdentityHashMap<>());
        jobsInDeques().stream().filter(filter).forEach(unwanted::add);
        List<Runnable> withdrawn = new ArrayList<>(unwanted.size());
        if (!unwanted.isEmpty()) {
            forEachDeque(deque -> deque.removeAll(unwanted::contains, withdrawn));
        }
        return withdrawn;
    }

    /** Only the queue has a limit, so only there does a removal make room. */
    @Override
    public boolean removeOne(Predicate<Runnable> filter) {
        return outside.removeOne(filter);
    }

    @Override
    public List<Runnable> drain() {
        List<Runnable> jobs = outside.drain();
        forEachDeque(deque -> deque.removeAll(job -> true, jobs));
        return jobs;
    }

    // Looking.

    List<Runnable> jobsInDeques() {
        List<Runnable> jobs = new ArrayList<>();
        forEachDeque(deque -> jobs.addAll(deque.toList()));
        return jobs;
    }

    @Override
    public int size() {
        long size = outside.size();
        for (WorkerDeques deques : all()) {
            size += deques.tasks.size();
        }
        return (int) Math.min(size, Integer.MAX_VALUE);
    }

    @Override
    public BlockingQueue<Runnable> queue() {
        return view;
    }

    @Override
    public boolean hidesEnvelopes() {
        return true;
    }
}
