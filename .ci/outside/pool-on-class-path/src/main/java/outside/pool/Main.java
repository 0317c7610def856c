package outside.pool;

import dev.baton.executor.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        AtomicInteger sum = new AtomicInteger();
        ThreadPoolExecutor pool =
                ThreadPoolExecutor.builder().queueCapacity(4).blockWhenFull().build();
        try (pool) {
            IntStream.rangeClosed(1, 1000).forEach(number -> pool.execute(() -> sum.addAndGet(number)));
        }
        System.out.println(sum + " in " + pool.stats().completed() + " tasks");
    }
}
