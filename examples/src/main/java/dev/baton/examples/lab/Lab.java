package dev.baton.examples.lab;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.examples.lab.Implementation.Policy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run of a scenario: its equipment and its notebook. Only the scenario's own thread uses it. */
public final class Lab implements AutoCloseable {
    private final Implementation implementation;
    private final Duration patience;
    private final @Nullable Sizes sizes;
    private final Map<String, String> observations = new LinkedHashMap<>();
    private final List<Pool> pools = new ArrayList<>();

    Lab(Implementation implementation, Duration patience, @Nullable Sizes sizes) {
        this.implementation = implementation;
        this.patience = patience;
        this.sizes = sizes;
    }

    /** The maker of this run's locks and queues. */
    public Implementation implementation() {
        return implementation;
    }

    /** The sizes that the experiment declares, or those that the reader chose in their place. */
    public Sizes sizes() {
        return Objects.requireNonNull(sizes, "The experiment declares no sizes");
    }

    /** Writes down what was seen. */
    public void observe(String subject, @Nullable Object seen) {
        observations.put(subject, String.valueOf(seen));
    }

    /** Waits for something that may never happen, and says whether it did. */
    @CanIgnoreReturnValue
    public boolean happens(BooleanSupplier event) {
        return Watch.within(patience, event);
    }

    /** A pool of a fixed size with an unbounded queue. */
    public Pool fixedPool(int size) {
        return pool(size, size, implementation.unboundedQueue(), Policy.ABORT);
    }

    /** Like {@link #fixedPool(int)}, on threads that the scenario makes and the pool does not count. */
    public Pool fixedPool(int size, ThreadFactory threads) {
        return pool(counted ->
                implementation.pool(size, size, Duration.ZERO, implementation.unboundedQueue(), threads, Policy.ABORT));
    }

    /** A pool whose threads outlive the scenario's longest pause. */
    public Pool pool(int core, int maximum, BlockingQueue<Runnable> queue, Policy policy) {
        return pool(core, maximum, Duration.ofMinutes(1), queue, policy);
    }

    /** A pool that ends when the run does. */
    public Pool pool(int core, int maximum, Duration keepAlive, BlockingQueue<Runnable> queue, Policy policy) {
        return pool(threads -> implementation.pool(core, maximum, keepAlive, queue, threads, policy));
    }

    /** A pool that the scenario builds itself, around the thread factory that it is given. */
    public Pool pool(Function<ThreadFactory, ExecutorService> constructor) {
        Pool pool = new Pool(constructor);
        pools.add(pool);
        return pool;
    }

    Map<String, String> observations() {
        return observations;
    }

    @Override
    public void close() {
        pools.forEach(Pool::stop);
    }
}
