package dev.baton.executor.internal.lane;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.baton.sync.ReentrantLock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Condition;
import org.jspecify.annotations.Nullable;

/**
 * A share of the open lanes, and the lock that guards them. No job runs under the lock, so keys that share a stripe do
 * not wait for each other's work.
 */
@SuppressWarnings("GuardedBy") // The checker cannot tell that a lane's stripe is this one.
final class Stripe {
    /** A map that never held more than this has a table of a kilobyte or two, which is not worth replacing. */
    private static final int SMALL = 192;

    final ReentrantLock lock = new ReentrantLock();

    /** Signalled when one of the keys falls below its limit. */
    final Condition notFull = lock.newCondition();

    /** The jobs ever appended, less those withdrawn. */
    @GuardedBy("lock")
    long appended;

    /** The lanes that are claimed now. */
    @GuardedBy("lock")
    int claimed;

    @GuardedBy("lock")
    private Map<Object, Lane> lanes = new HashMap<>();

    /** The most lanes that this map has held, which is what the size of its table follows. */
    @GuardedBy("lock")
    private int peak;

    /** Appends the job to its key's lane, which it opens if need be. */
    Lane append(Object key, Runnable job) {
        lock.lock();
        try {
            Lane lane = find(key);
            if (lane == null) {
                lane = new Lane(this, key);
                lanes.put(key, lane);
                peak = Math.max(peak, lanes.size());
            }
            lane.append(job);
            appended++;
            return lane;
        } finally {
            lock.unlock();
        }
    }

    /** A closed lane is still in the map only if its key's hash code changed while it was open. */
    @GuardedBy("lock")
    @Nullable
    Lane find(Object key) {
        Lane lane = lanes.get(key);
        return lane == null || lane.isClosed() ? null : lane;
    }

    /** A map's table never shrinks, so a map that has lost most of its lanes is copied. Those removals pay for it. */
    @GuardedBy("lock")
    void remove(Lane lane) {
        lanes.remove(lane.key, lane);
        if (peak > SMALL && lanes.size() < peak / 16) {
            lanes = new HashMap<>(lanes);
            peak = lanes.size();
        }
    }

    @GuardedBy("lock")
    int size() {
        return lanes.size();
    }

    List<Lane> snapshot() {
        lock.lock();
        try {
            return List.copyOf(lanes.values());
        } finally {
            lock.unlock();
        }
    }
}
