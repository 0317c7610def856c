package dev.baton.executor.contract;

import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** Runs {@link ScheduledIdioms} as it is written, on the JDK's classes, and again with its imports changed to ours. */
class ScheduledContractTest {
    private static final String IDIOMS = ScheduledIdioms.class.getName();

    @TestFactory
    Stream<DynamicTest> onTheJdk() {
        return testsOf(ScheduledIdioms.class);
    }

    @TestFactory
    Stream<DynamicTest> onBaton() throws ClassNotFoundException {
        return testsOf(new ChangedImports().loadClass(IDIOMS));
    }

    private static Stream<DynamicTest> testsOf(Class<?> idioms) {
        return Arrays.stream(idioms.getMethods())
                .filter(method -> method.getDeclaringClass() == idioms
                        && !method.getName().equals("close"))
                .sorted(Comparator.comparing(Method::getName))
                .map(method -> dynamicTest(
                        method.getName(), () -> assertTimeoutPreemptively(Duration.ofMinutes(1), () -> run(method))));
    }

    private static void run(Method idiom) throws Exception {
        try (AutoCloseable fixture =
                (AutoCloseable) idiom.getDeclaringClass().getConstructor().newInstance()) {
            idiom.invoke(fixture);
        } catch (InvocationTargetException failed) {
            throw new AssertionError(idiom.getName() + ": " + failed.getCause(), failed.getCause());
        }
    }

    private static final class ChangedImports extends ClassLoader {
        private static final Remapper TO_BATON = new Remapper(Opcodes.ASM9) {
            @Override
            public String map(String type) {
                return type.replaceFirst(
                        "^java/util/concurrent/((Scheduled)?ThreadPoolExecutor|Executors|RejectedExecutionHandler)",
                        "dev/baton/executor/$1");
            }
        };

        ChangedImports() {
            super(ScheduledIdioms.class.getClassLoader());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith(IDIOMS)) {
                return super.loadClass(name, resolve);
            }
            synchronized (getClassLoadingLock(name)) {
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : rewrite(name);
            }
        }

        private Class<?> rewrite(String name) throws ClassNotFoundException {
            try (InputStream original = getResourceAsStream(name.replace('.', '/') + ".class")) {
                ClassWriter writer = new ClassWriter(0);
                new ClassReader(original).accept(new ClassRemapper(writer, TO_BATON), 0);
                byte[] code = writer.toByteArray();
                return defineClass(name, code, 0, code.length);
            } catch (IOException unreadable) {
                throw new ClassNotFoundException(name, unreadable);
            }
        }
    }
}
