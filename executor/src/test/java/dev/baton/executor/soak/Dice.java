package dev.baton.executor.soak;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;

/** One thread's seeded choices. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    Dice split() {
        return new Dice(random.nextLong());
    }

    /** Both bounds are included. */
    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }

    <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    /** From a nanosecond to a quarter of a millisecond, so that time-outs fall before, in and after a spin. */
    long briefNanos() {
        return 1 + random.nextLong(1L << random.nextInt(8, 19));
    }

    /** Now and then gives up the processor, so that other threads get as far as parking. */
    void dawdle() {
        if (oneIn(32)) {
            LockSupport.parkNanos(briefNanos());
        }
    }
}
