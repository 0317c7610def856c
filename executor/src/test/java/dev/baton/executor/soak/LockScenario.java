package dev.baton.executor.soak;

import dev.baton.sync.ReentrantLock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;

/** Tokens pass through a small counter that only a lock and two conditions protect. */
final class LockScenario implements Soak.Scenario {
    private final Round round;
    private final ReentrantLock lock;
    private final Condition notFull;
    private final Condition notEmpty;
    private final int capacity;
    private int tokens;
    private int moves;

    LockScenario(Round round) {
        this.round = round;
        lock = new ReentrantLock(round.setup().oneIn(3));
        notFull = lock.newCondition();
        notEmpty = lock.newCondition();
        capacity = round.setup().pick(List.of(1, 4, 1000));
    }

    @Override
    public void run() throws InterruptedException {
        int pairs = round.setup().between(1, 4);
        int each = round.setup().between(1, 300);
        List<Thread> threads = new ArrayList<>();
        threads.addAll(round.start(pairs, "giver", dice -> move(each, 1, notFull, notEmpty, dice)));
        threads.addAll(round.start(pairs, "taker", dice -> move(each, -1, notEmpty, notFull, dice)));
        round.interruptSome(threads);
        Round.join(threads);
        round.check(tokens == 0 && moves == 2 * pairs * each, "every token moved in and out once");
        round.check(!lock.isLocked() && !lock.hasQueuedThreads(), "the lock is free and nobody is queued");
        round.count("lock holds", moves);
    }

    private void move(int times, int step, Condition awaited, Condition signalled, Dice dice) {
        for (int left = times; left > 0; ) {
            int holds = dice.between(1, 2);
            for (int i = 0; i < holds; i++) {
                Locking.acquire(lock, dice);
            }
            boolean patient = true;
            while (patient && (tokens + step < 0 || tokens + step > capacity)) {
                patient = Locking.await(awaited, dice);
                round.check(lock.getHoldCount() == holds, "await restores the hold count");
            }
            if (patient) {
                int before = tokens;
                dice.dawdle();
                tokens = before + step;
                moves++;
                left--;
                if (dice.oneIn(16)) {
                    signalled.signalAll();
                } else {
                    signalled.signal();
                }
            }
            for (int i = 0; i < holds; i++) {
                lock.unlock();
            }
        }
    }

    @Override
    public String toString() {
        return "%s, fair %s, %d tokens of %d".formatted(lock, lock.isFair(), tokens, capacity);
    }
}
