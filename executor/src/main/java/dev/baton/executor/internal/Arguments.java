package dev.baton.executor.internal;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** Checks whose messages name the argument and its value. */
public final class Arguments {
    private Arguments() {}

    public static void require(boolean valid, String rule, Object value) {
        if (!valid) {
            throw new IllegalArgumentException(rule + ", but is " + value);
        }
    }

    /** Converts a duration that must not be negative. Anything beyond 292 years becomes {@code Long.MAX_VALUE}. */
    public static long toNanos(Duration duration, String name) {
        Objects.requireNonNull(duration, name);
        require(!duration.isNegative(), name + " must not be negative", duration);
        return TimeUnit.NANOSECONDS.convert(duration);
    }

    public static long toPositiveNanos(Duration duration, String name) {
        long nanos = TimeUnit.NANOSECONDS.convert(Objects.requireNonNull(duration, name));
        require(nanos > 0, name + " must be positive", duration);
        return nanos;
    }

    public static String requireName(String name) {
        require(!Objects.requireNonNull(name, "name").isBlank(), "name must not be blank", '"' + name + '"');
        return name;
    }
}
