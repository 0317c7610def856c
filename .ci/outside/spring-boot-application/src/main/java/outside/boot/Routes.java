package outside.boot;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.boot.SpringBootVersion;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class Routes {
    private final Work work;

    Routes(Work work) {
        this.work = work;
    }

    @GetMapping("/version")
    String version() {
        return SpringBootVersion.getVersion();
    }

    @GetMapping("/request")
    String request() {
        return Work.where();
    }

    @GetMapping("/callable")
    Callable<String> callable() {
        return Work::where;
    }

    @GetMapping("/overlap")
    String overlap() throws Exception {
        CyclicBarrier four = new CyclicBarrier(4);
        return Stream.of(work.meet(four), work.meet(four), work.meet(four), work.meet(four))
                .map(CompletableFuture::join)
                .collect(Collectors.groupingBy(where -> where, Collectors.counting()))
                .toString();
    }

    @GetMapping("/order")
    CompletableFuture<String> order() {
        return work.order();
    }

    @GetMapping("/scheduled")
    CompletableFuture<String> scheduled() {
        return work.firstTick();
    }

    @GetMapping("/fail")
    void fail() {
        work.failVoid();
        work.failFuture();
        work.failCompletable();
    }

    @GetMapping("/hold")
    String hold() throws Exception {
        work.holdInBackground();
        return Work.hold("request");
    }
}
