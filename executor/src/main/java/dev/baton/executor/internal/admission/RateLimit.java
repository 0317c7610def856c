package dev.baton.executor.internal.admission;

import dev.baton.executor.internal.Arguments;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/**
 * A token bucket kept as one number: the time at which it will be full again. Taking a token moves that time on by one
 * token's worth, and is refused if that would put it more than a whole bucket ahead of now.
 */
public final class RateLimit {
    /** About 73 years, which keeps the sums below clear of overflow. */
    private static final double LONGEST_REFILL_NANOS = Long.MAX_VALUE / 4.0;

    /** A rate and a burst, checked. */
    public record Setting(double perSecond, int burst) {
        public Setting {
            Arguments.require(
                    perSecond > 0 && perSecond <= 1e9, "perSecond must be above 0 and at most 1e9", perSecond);
            Arguments.require(burst > 0, "burst must be positive", burst);
            Arguments.require(
                    burst * 1e9 / perSecond <= LONGEST_REFILL_NANOS,
                    "perSecond must refill a burst of " + burst + " within 73 years",
                    perSecond);
        }
    }

    private final Setting setting;
    private final LongSupplier nanoClock;
    private final long tokenNanos;
    private final long bucketNanos;
    private final AtomicLong fullAt;

    public RateLimit(Setting setting, LongSupplier nanoClock) {
        this.setting = setting;
        this.nanoClock = nanoClock;
        tokenNanos = (long) Math.ceil(1e9 / setting.perSecond());
        bucketNanos = tokenNanos * setting.burst();
        fullAt = new AtomicLong(nanoClock.getAsLong());
    }

    public boolean tryAcquire() {
        while (true) {
            long before = fullAt.get();
            long now = nanoClock.getAsLong();
            long owed = Math.max(before - now, 0) + tokenNanos;
            if (owed > bucketNanos) {
                return false;
            }
            if (fullAt.compareAndSet(before, now + owed)) {
                return true;
            }
        }
    }

    @Override
    public String toString() {
        return setting.perSecond() + " tasks a second with a burst of " + setting.burst();
    }
}
