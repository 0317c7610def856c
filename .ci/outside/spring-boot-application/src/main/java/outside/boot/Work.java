package outside.boot;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.util.ClassUtils;

@Component
public class Work {
    private final CompletableFuture<String> firstTick = new CompletableFuture<>();

    /** The calling thread without its number, whose pool it is in, and whether it can load classes from the jar. */
    static String where() {
        Thread thread = Thread.currentThread();
        boolean onBaton = StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().startsWith("dev.baton.executor.")));
        boolean findsClasses = ClassUtils.isPresent(Work.class.getName(), thread.getContextClassLoader());
        return thread.getName().replaceFirst("-\\d+$", "")
                + (onBaton ? " on Baton" : " elsewhere")
                + (findsClasses ? "" : ", without classes");
    }

    /** Says in a file that it has started, and waits for the file that lets it go. */
    static String hold(String name) throws IOException, InterruptedException {
        Files.createFile(Path.of(name + ".started"));
        while (!Files.exists(Path.of(name + ".released"))) {
            Thread.sleep(10);
        }
        return name + " finished";
    }

    /** Passes the barrier only if all its parties are running at once. */
    @Async
    public CompletableFuture<String> meet(CyclicBarrier barrier) throws Exception {
        Thread.sleep(1000);
        barrier.await(30, TimeUnit.SECONDS);
        return CompletableFuture.completedFuture(where());
    }

    @Async("orders")
    public CompletableFuture<String> order() {
        return CompletableFuture.completedFuture(where());
    }

    @Async
    public void holdInBackground() throws IOException, InterruptedException {
        System.out.println(hold("task"));
    }

    @Async
    public void failVoid() {
        throw new IllegalStateException("meant to fail");
    }

    @Async
    public Future<String> failFuture() {
        throw new IllegalStateException("meant to fail");
    }

    @Async
    public CompletableFuture<String> failCompletable() {
        throw new IllegalStateException("meant to fail");
    }

    @Scheduled(cron = "* * * * * *")
    public void tick() {
        firstTick.complete(where());
    }

    public CompletableFuture<String> firstTick() {
        return firstTick;
    }
}
