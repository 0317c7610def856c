package dev.baton.executor;

import dev.baton.executor.internal.Wrapper;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A supplier as a callable, which lets monitoring name the user's supplier. */
record SupplierCall<V extends @Nullable Object>(Supplier<? extends V> wrapped) implements Callable<V>, Wrapper {
    @Override
    public V call() {
        return wrapped.get();
    }
}
