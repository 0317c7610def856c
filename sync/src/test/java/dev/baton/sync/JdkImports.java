package dev.baton.sync;

import java.io.IOException;
import java.io.InputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** Loads this package's tests a second time, as if they had imported the JDK's classes in place of Baton's. */
final class JdkImports extends ClassLoader {
    private static final JdkImports LOADER = new JdkImports();

    private static final Remapper TO_JDK = new Remapper(Opcodes.ASM9) {
        @Override
        public String map(String type) {
            return type.replaceFirst("^dev/baton/sync/(?=(Semaphore|CountDownLatch)$)", "java/util/concurrent/")
                    .replaceFirst(
                            "^dev/baton/sync/(?=(AbstractQueuedSynchronizer|Reentrant(ReadWrite)?Lock)($|\\$))",
                            "java/util/concurrent/locks/");
        }
    };

    private JdkImports() {
        super(JdkImports.class.getClassLoader());
    }

    static Class<?> twinOf(Class<?> test) throws ClassNotFoundException {
        return LOADER.loadClass(test.getName());
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        // The helpers too, because deserialization finds classes through the loader of the code that calls it.
        if (!name.startsWith("dev.baton.")) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try (InputStream original = getResourceAsStream(name.replace('.', '/') + ".class")) {
            ClassWriter writer = new ClassWriter(0);
            new ClassReader(original).accept(new ClassRemapper(writer, TO_JDK), 0);
            byte[] changed = writer.toByteArray();
            return defineClass(name, changed, 0, changed.length);
        } catch (IOException unreadable) {
            throw new ClassNotFoundException(name, unreadable);
        }
    }
}
