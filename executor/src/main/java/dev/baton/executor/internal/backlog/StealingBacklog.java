package dev.baton.executor.internal.backlog;

import static java.util.Objects.requireNonNull;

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
    private final StealingQueue view;

    public StealingBacklog(EnvelopeBacklog outside) {
        this.outside = outside;
        view = new StealingQueue(this, outside.queue(), sleepers);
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
    public boolean needsEveryCoreWorker() {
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
        sleepers.signal();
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
        return sleepers.await(() -> search(own), mode, deadline);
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
        return job != null ? job : steal(own);
    }

    /** Goes round from where the last theft left off, so that every deque has its turn. */
    private @Nullable Runnable steal(WorkerDeques thief) {
        WorkerDeques[] victims = all();
        for (int visits = 0; visits < victims.length; visits++) {
            thief.nextVictim = thief.nextVictim + 1 < victims.length ? thief.nextVictim + 1 : 0;
            WorkerDeques victim = victims[thief.nextVictim];
            Runnable job = victim.tasks.pollOldest();
            if (job == null) {
                job = victim.forks.pollOldest();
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
        return outside.isEmpty() && !anyWorker(deques -> !deques.tasks.isEmpty() || deques.forking);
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
        WorkerDeques[] others = all();
        for (int index = 0; job == null && index < others.length; index++) {
            job = others[index] == own ? null : others[index].tasks.remove(wanted, /* byOwner= */ false);
        }
        return job;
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
    public List<Runnable> withdrawAll(Predicate<Runnable> filter) {
        List<Runnable> withdrawn = new ArrayList<>(outside.withdrawAll(filter));
        for (WorkerDeques deques : all()) {
            for (Runnable job : deques.tasks.toList()) {
                if (filter.test(job) && deques.tasks.remove(job, /* byOwner= */ false) != null) {
                    withdrawn.add(job);
                }
            }
        }
        return withdrawn;
    }

    @Override
    public void removeIf(Predicate<Runnable> filter) {
        outside.removeIf(filter);
        Set<Runnable> unwanted = Collections.newSetFromMap(new IdentityHashMap<>());
        jobsInDeques().stream().filter(filter).forEach(unwanted::add);
        if (!unwanted.isEmpty()) {
            // Or an overflow could leave a deque half closed up.
            StackGuard.reserve();
            for (WorkerDeques deques : all()) {
                deques.tasks.removeAll(unwanted);
            }
        }
    }

    /** Only the queue has a limit, so only there does a removal make room. */
    @Override
    public boolean removeOne(Predicate<Runnable> filter) {
        return outside.removeOne(filter);
    }

    @Override
    public List<Runnable> drain() {
        List<Runnable> jobs = outside.drain();
        for (Runnable job = pollDeques(); job != null; job = pollDeques()) {
            jobs.add(job);
        }
        return jobs;
    }

    @Nullable
    Runnable pollDeques() {
        for (WorkerDeques deques : all()) {
            Runnable job = deques.tasks.pollOldest();
            if (job != null) {
                return job;
            }
        }
        return null;
    }

    // Looking.

    List<Runnable> jobsInDeques() {
        List<Runnable> jobs = new ArrayList<>();
        for (WorkerDeques deques : all()) {
            jobs.addAll(deques.tasks.toList());
        }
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
