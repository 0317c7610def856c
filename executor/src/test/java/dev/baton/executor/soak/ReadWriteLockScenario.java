package dev.baton.executor.soak;

import dev.baton.sync.ReentrantReadWriteLock;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Writers, some of which downgrade, keep two plain counters equal while readers watch. Readers sometimes re-enter in a
 * burst. That, like a clash, moves their holds to slots.
 */
final class ReadWriteLockScenario implements Soak.Scenario {
    private final Round round;
    private final ReentrantReadWriteLock lock;
    private int writesBegun;
    private int writesEnded;

    ReadWriteLockScenario(Round round) {
        this.round = round;
        lock = new ReentrantReadWriteLock(round.setup().oneIn(2));
    }

    @Override
    public void run() throws InterruptedException {
        int writers = round.setup().between(1, 3);
        int each = round.setup().between(1, 300);
        List<Thread> threads = new ArrayList<>();
        threads.addAll(
                round.start(writers, "writer", dice -> IntStream.range(0, each).forEach(i -> write(dice))));
        threads.addAll(round.start(
                round.setup().between(1, 5),
                "reader",
                dice -> IntStream.range(0, each).forEach(i -> read(dice))));
        round.interruptSome(threads);
        Round.join(threads);
        round.check(writesEnded == writers * each, "no write is lost");
        round.check(!lock.isWriteLocked() && lock.getReadLockCount() == 0, "the lock is free");
        round.check(!lock.hasQueuedThreads(), "nobody is queued");
        round.count("read-write holds", (long) threads.size() * each);
    }

    private void write(Dice dice) {
        Locking.acquire(lock.writeLock(), dice);
        int written = ++writesBegun;
        dice.dawdle();
        writesEnded++;
        boolean downgrade = dice.oneIn(4);
        if (downgrade) {
            Locking.acquire(lock.readLock(), dice);
        }
        lock.writeLock().unlock();
        if (downgrade) {
            read(dice);
            round.check(writesBegun == written, "no writer gets in during a downgrade");
            lock.readLock().unlock();
        }
    }

    private void read(Dice dice) {
        Locking.acquire(lock.readLock(), dice);
        int ended = writesEnded;
        if (dice.oneIn(8)) {
            reenter(dice);
        }
        dice.dawdle();
        round.check(writesBegun == ended, "no write overlaps a read");
        lock.readLock().unlock();
    }

    private void reenter(Dice dice) {
        int before = lock.getReadHoldCount();
        int more = dice.between(1, 400);
        for (int hold = 0; hold < more; hold++) {
            Locking.acquire(lock.readLock(), dice);
        }
        round.check(lock.getReadHoldCount() == before + more, "a thread's read holds are counted");
        if (dice.oneIn(4)) {
            round.check(lock.getReadLockCount() >= before + more, "the total includes a thread's read holds");
        }
        for (int hold = 0; hold < more; hold++) {
            lock.readLock().unlock();
        }
    }

    @Override
    public String toString() {
        return lock + ", fair " + lock.isFair();
    }
}
