package dev.baton.executor.internal.lane;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * The jobs of one key, in order. A lane opens with its key's first job and closes for good when it has none left.
 *
 * <pre>
 *   WAITING --claim--> CLAIMED --next finds no job--> CLOSED
 *      ^------release-----'
 * </pre>
 *
 * <p><b>One at a time, in order.</b> A key has at most one open lane, and only the thread that has claimed a lane takes
 * jobs from it. Every change of state holds the stripe's lock, so each job sees the writes of the one before, even if
 * that ran on another thread or in an earlier lane.
 *
 * <p><b>No job is lost as a lane empties.</b> Finding the lane and appending to it is one step under that lock. Finding
 * it empty and removing it from the stripe is another. If the append comes first, the claimant finds the job. If it
 * comes second, the submitter finds no lane and opens a new one.
 *
 * <p><b>No lane stalls.</b> A lane is <em>scheduled</em> once the executor has accepted or started a {@link Turn} for
 * it, and no submitter returns before then: each offers a turn itself, and if that is refused takes back its own job.
 * From then on, a thread that releases the lane either has the next turn in the executor's queue or claims the lane
 * again.
 */
final class Lane {
    private enum State {
        WAITING,
        CLAIMED,
        CLOSED
    }

    private static final class Node {
        final Runnable job;

        @Nullable
        Node next;

        Node(Runnable job) {
            this.job = job;
        }
    }

    private static final AtomicIntegerFieldUpdater<Lane> SCHEDULED =
            AtomicIntegerFieldUpdater.newUpdater(Lane.class, "scheduled");

    final Stripe stripe;
    final Object key;

    @GuardedBy("stripe.lock")
    private State state = State.WAITING;

    @GuardedBy("stripe.lock")
    private @Nullable Node head;

    @GuardedBy("stripe.lock")
    private @Nullable Node tail;

    /** The jobs that count against the key's limit. Kept only if there are limits. */
    @GuardedBy("stripe.lock")
    int queued;

    /** The oldest jobs, which the claimant took in one step and now has to itself. It passes on with the claim. */
    private @Nullable Node batch;

    /** Goes from 0 to 1 and stays. */
    private volatile int scheduled;

    Lane(Stripe stripe, Object key) {
        this.stripe = stripe;
        this.key = key;
    }

    // For submitters.

    @GuardedBy("stripe.lock")
    void append(Runnable job) {
        Node node = new Node(job);
        if (tail == null) {
            head = node;
        } else {
            tail.next = node;
        }
        tail = node;
    }

    @GuardedBy("stripe.lock")
    boolean isClosed() {
        return state == State.CLOSED;
    }

    boolean isScheduled() {
        return scheduled != 0;
    }

    /** Needs no fence: a submitter that reads this late only offers a spare turn. */
    void markScheduled() {
        SCHEDULED.lazySet(this, 1);
    }

    /** Takes back a job whose turn was refused. Returns false if another turn has made that unnecessary. */
    boolean withdraw(Runnable job) {
        stripe.lock.lock();
        try {
            if (isScheduled()) {
                return false;
            }
            // A short list: it holds only the jobs of submitters that have yet to return.
            Node before = null;
            Node node = head;
            for (; node != null && node.job != job; node = node.next) {
                before = node;
            }
            Node after = node == null ? null : node.next;
            if (before == null) {
                head = after;
            } else {
                before.next = after;
            }
            if (after == null) {
                tail = before;
            }
            stripe.appended--;
            if (head == null) {
                close();
            }
            return true;
        } finally {
            stripe.lock.unlock();
        }
    }

    // For turns.

    /** Makes the calling thread the only one that may take jobs. Returns false if the lane is claimed or closed. */
    boolean claim() {
        stripe.lock.lock();
        try {
            if (state != State.WAITING) {
                return false;
            }
            state = State.CLAIMED;
            stripe.claimed++;
            markScheduled();
            if (batch == null) {
                takeBatch();
            }
            return true;
        } finally {
            stripe.lock.unlock();
        }
    }

    /** Gives the claimant the next job, and leaves it in the lane. If there is none, closes the lane. */
    @Nullable
    Runnable peekOrClose() {
        if (batch == null) {
            stripe.lock.lock();
            try {
                takeBatch();
                if (batch == null) {
                    stripe.claimed--;
                    close();
                    return null;
                }
            } finally {
                stripe.lock.unlock();
            }
        }
        return batch.job;
    }

    /** Removes the job that {@link #peekOrClose} gave. */
    @SuppressWarnings("NullAway")
    void removeFirst() {
        Node first = batch;
        batch = first.next;
        // Or a dead node that has been promoted would keep all later ones from being collected young.
        first.next = null;
    }

    /** For any thread. The batch is read without the claim, which is exact only while the claimant is inside a job. */
    List<Runnable> waitingJobs() {
        List<Runnable> jobs = new ArrayList<>();
        stripe.lock.lock();
        try {
            for (Node first : new Node[] {batch, head}) {
                for (Node node = first; node != null; node = node.next) {
                    jobs.add(node.job);
                }
            }
            return jobs;
        } finally {
            stripe.lock.unlock();
        }
    }

    /** Gives up the claim on a lane that has jobs left. */
    void release() {
        stripe.lock.lock();
        try {
            state = State.WAITING;
            stripe.claimed--;
        } finally {
            stripe.lock.unlock();
        }
    }

    @GuardedBy("stripe.lock")
    private void takeBatch() {
        batch = head;
        head = null;
        tail = null;
    }

    @GuardedBy("stripe.lock")
    private void close() {
        state = State.CLOSED;
        stripe.remove(this);
    }
}
