package dev.baton.executor.soak;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.baton.sync.Semaphore;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Threads borrow different numbers of permits; none may appear or vanish. */
final class SemaphoreScenario implements Soak.Scenario {
    private final Round round;
    private final int permits;
    private final Semaphore semaphore;
    private final AtomicInteger borrowed = new AtomicInteger();

    SemaphoreScenario(Round round) {
        this.round = round;
        permits = round.setup().between(1, 4);
        semaphore = new Semaphore(permits, round.setup().oneIn(2));
    }

    @Override
    public void run() throws InterruptedException {
        int each = round.setup().between(1, 300);
        List<Thread> threads = round.start(
                round.setup().between(2, 8),
                "borrower",
                dice -> IntStream.range(0, each).forEach(i -> borrow(dice)));
        round.interruptSome(threads);
        Round.join(threads);
        round.check(semaphore.availablePermits() == permits, "every permit is back");
        round.check(!semaphore.hasQueuedThreads(), "nobody is queued");
        round.count("semaphore holds", (long) threads.size() * each);
    }

    private void borrow(Dice dice) {
        int wanted = dice.between(1, permits);
        while (!attempt(wanted, dice)) {
            dice.dawdle();
        }
        round.check(borrowed.addAndGet(wanted) <= permits, "no more permits are out than exist");
        dice.dawdle();
        borrowed.addAndGet(-wanted);
        semaphore.release(wanted);
    }

    private boolean attempt(int wanted, Dice dice) {
        try {
            switch (dice.between(0, 3)) {
                case 0 -> semaphore.acquire(wanted);
                case 1 -> semaphore.acquireUninterruptibly(wanted);
                case 2 -> {
                    return semaphore.tryAcquire(wanted);
                }
                default -> {
                    return semaphore.tryAcquire(wanted, dice.briefNanos(), NANOSECONDS);
                }
            }
            return true;
        } catch (InterruptedException expected) {
            return false;
        }
    }

    @Override
    public String toString() {
        return "%s of %d, fair %s".formatted(semaphore, permits, semaphore.isFair());
    }
}
