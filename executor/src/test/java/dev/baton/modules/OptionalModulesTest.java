package dev.baton.modules;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.executor.ThreadPoolExecutor;
import dev.baton.queues.LinkedBlockingQueue;
import dev.baton.sync.ReentrantLock;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.Logger;

/**
 * Runs the pool in child JVMs that can see only some of the JDK's modules. The programs are outside the pool's package
 * because the class path cannot add to a package of a named module.
 */
class OptionalModulesTest {
    private static final Class<?>[] LIBRARIES = {
        ReentrantLock.class, LinkedBlockingQueue.class, ThreadPoolExecutor.class, Logger.class
    };
    private static final List<String> LIFE_CYCLE =
            List.of("jdk.jfr false", "java.management false", "result 42", "rejected 1", "terminated true");

    @TempDir
    Path directory;

    @Test
    void runsOnTheClassPathWithJavaBaseAlone() throws Exception {
        String classPath = pathOf(LIBRARIES) + File.pathSeparator + pathOf(LifeCycle.class);

        assertThat(run(LifeCycle.class, "--limit-modules=java.base", "--class-path=" + classPath))
                .isEqualTo(LIFE_CYCLE);
    }

    @Test
    void runsOnTheModulePathWithJavaBaseAlone() throws Exception {
        assertThat(runOnModulePath(LifeCycle.class, "dev.baton.executor")).isEqualTo(LIFE_CYCLE);
    }

    @Test
    void jmxCanCallIntoTheModule() throws Exception {
        assertThat(runOnModulePath(Managed.class, "dev.baton.executor,java.management"))
                .containsExactly("capacity 17");
    }

    @Test
    void runsUnderALoaderThatHidesFlightRecorder() throws Exception {
        List<URL> path = new ArrayList<>();
        for (Class<?> library : LIBRARIES) {
            path.add(library.getProtectionDomain().getCodeSource().getLocation());
        }
        try (URLClassLoader container = new URLClassLoader(path.toArray(URL[]::new), null) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                if (name.startsWith("jdk.jfr.")) {
                    throw new ClassNotFoundException(name);
                }
                return super.loadClass(name, resolve);
            }
        }) {
            Object builder = container
                    .loadClass(ThreadPoolExecutor.class.getName())
                    .getMethod("builder")
                    .invoke(null);
            ExecutorService pool =
                    (ExecutorService) builder.getClass().getMethod("build").invoke(builder);
            assertThat(pool.submit(() -> 42).get()).isEqualTo(42);
            pool.shutdown();
            assertThat(pool.awaitTermination(20, SECONDS)).isTrue();
        }
    }

    static final class LifeCycle {
        public static void main(String[] arguments) throws Exception {
            for (String module : List.of("jdk.jfr", "java.management")) {
                System.out.println(
                        module + " " + ModuleLayer.boot().findModule(module).isPresent());
            }
            ThreadPoolExecutor pool = ThreadPoolExecutor.builder().build();
            System.out.println("result " + pool.submit(() -> 42).get());
            pool.shutdownGracefully(Duration.ofSeconds(20), Duration.ZERO);
            try {
                pool.execute(() -> {});
            } catch (RejectedExecutionException expected) {
                System.out.println("rejected " + pool.stats().rejected());
            }
            System.out.println("terminated " + pool.asThreadPoolExecutor().isTerminated());
        }
    }

    static final class Managed {
        public static void main(String[] arguments) throws Exception {
            try (ThreadPoolExecutor pool =
                    ThreadPoolExecutor.builder().name("child").queueCapacity(17).build()) {
                pool.registerMBean();
                ObjectName name = new ObjectName("dev.baton:type=ThreadPoolExecutor,name=\"child\"");
                System.out.println(
                        "capacity " + ManagementFactory.getPlatformMBeanServer().getAttribute(name, "QueueCapacity"));
            }
        }
    }

    private List<String> runOnModulePath(Class<?> main, String modules) throws Exception {
        return run(
                main,
                "--limit-modules=" + modules,
                "--add-modules=" + modules,
                "--module-path=" + pathOf(LIBRARIES),
                "--class-path=" + pathOf(main));
    }

    private List<String> run(Class<?> main, String... options) throws Exception {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(options));
        command.add(main.getName());
        Path output = directory.resolve("output");
        Path errors = directory.resolve("errors");
        Process child = new ProcessBuilder(command)
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start();
        try {
            assertThat(child.waitFor(40, SECONDS)).as("the child JVM exits").isTrue();
        } finally {
            child.destroyForcibly();
        }
        assertThat(child.exitValue())
                .as(Files.readString(output) + Files.readString(errors))
                .isZero();
        return Files.readAllLines(output);
    }

    private static String pathOf(Class<?>... classes) throws URISyntaxException {
        StringJoiner path = new StringJoiner(File.pathSeparator);
        for (Class<?> type : classes) {
            path.add(Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString());
        }
        return path.toString();
    }
}
