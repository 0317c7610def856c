package dev.baton.examples.lab;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** Looks at other threads from outside, as a thread dump would. */
public final class Watch {
    /** The limit on waiting for what must happen. Reaching it means that something is broken. */
    static final Duration LIMIT = Duration.ofSeconds(20);

    private static final long PAUSE_NANOS = 200_000;

    /**
     * A parked thread at one instant.
     *
     * @param state whether its wait has a time limit
     * @param calls its stack, from the method that was asked about down to {@code park}
     * @param blocker the class of the object that it is parked on
     */
    public record Parked(Thread.State state, String calls, String blocker) {}

    private Watch() {}

    /** Waits for something that must happen. */
    public static void until(String description, BooleanSupplier event) {
        if (!within(LIMIT, event)) {
            throw new IllegalStateException("Waited " + LIMIT.toSeconds() + " s in vain until " + description);
        }
    }

    static boolean within(Duration limit, BooleanSupplier event) {
        long deadline = System.nanoTime() + limit.toNanos();
        while (!event.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
            LockSupport.parkNanos(PAUSE_NANOS);
        }
        return true;
    }

    /** Whether {@code thread} is parked now, somewhere below a call of {@code method}. */
    public static boolean isParkedIn(Thread thread, String method) {
        return look(thread, method).isPresent();
    }

    /** Waits until {@code thread} is parked somewhere below a call of {@code method}. */
    @CanIgnoreReturnValue
    public static Parked untilParkedIn(Thread thread, String method) {
        return untilParked(thread, method, parked -> true);
    }

    /** Like {@link #untilParkedIn}, but for a wait on a condition, as opposed to a passing one for its lock. */
    @CanIgnoreReturnValue
    public static Parked untilAwaitingIn(Thread thread, String method) {
        return untilParked(thread, method, parked -> parked.blocker().contains("Condition"));
    }

    private static Parked untilParked(Thread thread, String method, Predicate<Parked> wanted) {
        List<Parked> seen = new ArrayList<>();
        until(thread.getName() + " parks in " + method, () -> {
            look(thread, method).filter(wanted).ifPresent(seen::add);
            return !seen.isEmpty();
        });
        return seen.get(0);
    }

    /** One snapshot, since a thread can wake between separate looks at its state, stack and blocker. */
    private static Optional<Parked> look(Thread thread, String method) {
        ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId(), Integer.MAX_VALUE);
        if (info == null || info.getLockInfo() == null) {
            return Optional.empty();
        }
        List<String> calls = callsFrom(info.getStackTrace(), method);
        if (!calls.contains("park")) {
            return Optional.empty();
        }
        String blocker = info.getLockInfo().getClassName().replaceFirst(".*[.$]", "");
        return Optional.of(new Parked(info.getThreadState(), String.join(" > ", calls), blocker));
    }

    private static List<String> callsFrom(StackTraceElement[] stack, String method) {
        List<String> calls = new ArrayList<>();
        for (int depth = stack.length - 1; depth >= 0; depth--) {
            String name = stack[depth].getMethodName();
            // A method that delegates to another of the same name is shown once.
            if (calls.isEmpty() ? name.equals(method) : !name.equals(calls.get(calls.size() - 1))) {
                calls.add(name);
            }
        }
        return calls;
    }
}
