package dev.baton.examples.compare.driver;

import dev.baton.examples.compare.row.Contender;
import dev.baton.examples.compare.row.Labels;
import dev.baton.executor.EventLoopGroup;
import io.netty.util.concurrent.DefaultEventExecutorGroup;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A contender's executors of one thread each, and how to stop them. */
record Loops(List<Executor> executors, Runnable stop) {
    static Loops create(int count, Contender contender) {
        return switch (contender) {
            case BATON -> {
                EventLoopGroup group = new EventLoopGroup(count);
                yield new Loops(
                        Stream.<Executor>generate(group::next).limit(count).toList(), group::shutdownNow);
            }
            case JDK -> {
                List<ExecutorService> threads = Stream.generate(Executors::newSingleThreadExecutor)
                        .limit(count)
                        .toList();
                yield new Loops(List.copyOf(threads), () -> threads.forEach(ExecutorService::shutdownNow));
            }
            case NETTY -> {
                DefaultEventExecutorGroup group = new DefaultEventExecutorGroup(count);
                yield new Loops(
                        Stream.<Executor>generate(group::next).limit(count).toList(),
                        () -> group.shutdownGracefully(0, 0, TimeUnit.SECONDS).syncUninterruptibly());
            }
            default -> throw new IllegalArgumentException("no such loops: " + Labels.of(contender));
        };
    }
}
