package dev.baton.queues;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.sync.ReentrantLock;
import dev.baton.testing.Background;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;

/** Threads that each wait for one token. The test holds the lock while it signals, so no waiter can return meanwhile. */
class RelayConditionTest {
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition plain = lock.newCondition();
    private int tokens;
    private final RelayCondition relay = new RelayCondition(plain) {
        @Override
        boolean holds() {
            return tokens > 0;
        }
    };

    @Test
    void aBurstWakesOneAndReachesAllInTurn() {
        List<Background<Void>> waiters = waiters(3);
        assertThat(locked(() -> give(3))).isEqualTo(2);
        waiters.forEach(Background::result);
    }

    @Test
    void signalsForWhatHasGoneAreDroppedAndLaterOnesAreNot() {
        List<Background<Void>> waiters = waiters(3);
        locked(() -> {
            give(3);
            tokens = 0;
            return tokens;
        });
        eventually("the first waits again", () -> locked(this::asleep) == 3);
        // Had the others been woken too, they would have queued behind it again.
        locked(() -> give(2));
        waiters.get(1).result();
        waiters.get(2).result();
        assertThat(waiters.get(0).isDone()).isFalse();
        locked(() -> give(1));
        waiters.get(0).result();
    }

    @Test
    void aWaiterThatGivesUpPassesOnWhatWasHeldBackForIt() {
        Background<Void> leaver = waiters(1).get(0);
        Background<Void> first = waiters(1).get(0);
        Background<Void> second = waiters(1).get(0);
        locked(() -> {
            leaver.thread().interrupt();
            eventually("it queues for the lock", () -> lock.hasQueuedThread(leaver.thread()));
            return give(2);
        });
        assertThat(leaver.failure()).isInstanceOf(InterruptedException.class);
        first.result();
        second.result();
    }

    private List<Background<Void>> waiters(int count) {
        List<Background<Void>> waiters = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int before = locked(this::asleep);
            waiters.add(Background.run(this::takeToken));
            eventually("it waits", () -> locked(this::asleep) > before);
        }
        return waiters;
    }

    private void takeToken() throws InterruptedException {
        lock.lock();
        try {
            while (tokens == 0) {
                relay.await();
            }
            tokens--;
        } finally {
            lock.unlock();
        }
    }

    /** Returns how many are still asleep. */
    @CanIgnoreReturnValue
    private int give(int count) {
        for (int i = 0; i < count; i++) {
            relay.signal();
            tokens++;
        }
        return asleep();
    }

    private int asleep() {
        return lock.getWaitQueueLength(plain);
    }

    @CanIgnoreReturnValue
    private int locked(IntSupplier steps) {
        lock.lock();
        try {
            return steps.getAsInt();
        } finally {
            lock.unlock();
        }
    }
}
