package dev.baton.executor.soak;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.baton.sync.CountDownLatch;
import java.util.List;
import java.util.stream.Stream;

/** Threads meet at a series of latches, so each wake-up must spread past the waiters that gave up. */
final class LatchScenario implements Soak.Scenario {
    private final Round round;
    private final int parties;
    private final List<CountDownLatch> latches;

    LatchScenario(Round round) {
        this.round = round;
        parties = round.setup().between(2, 8);
        latches = Stream.generate(() -> new CountDownLatch(parties))
                .limit(round.setup().between(1, 100))
                .toList();
    }

    @Override
    public void run() throws InterruptedException {
        List<Thread> threads = round.start(parties, "party", dice -> latches.forEach(latch -> meet(latch, dice)));
        round.interruptSome(threads);
        Round.join(threads);
        round.count("latches", latches.size());
    }

    private void meet(CountDownLatch latch, Dice dice) {
        latch.countDown();
        while (!attempt(latch, dice)) {
            dice.dawdle();
        }
        round.check(latch.getCount() == 0, "nobody passes a closed latch");
    }

    private static boolean attempt(CountDownLatch latch, Dice dice) {
        try {
            if (dice.oneIn(2)) {
                return latch.await(dice.briefNanos(), NANOSECONDS);
            }
            latch.await();
            return true;
        } catch (InterruptedException expected) {
            return false;
        }
    }

    @Override
    public String toString() {
        return "Latches at " + latches.stream().map(CountDownLatch::getCount).toList();
    }
}
