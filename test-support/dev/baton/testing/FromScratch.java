package dev.baton.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;

/** Checks in the bytecode that a module borrows no lock, queue or future from the JDK, and uses no monitor. */
public final class FromScratch {
    private static final String CONCURRENT = "java/util/concurrent/";

    /** Allowed in full, beside interfaces, exceptions and atomics. */
    private static final Set<String> ALLOWED_CLASSES = Set.of(
            CONCURRENT + "TimeUnit",
            CONCURRENT + "ThreadLocalRandom",
            CONCURRENT + "ConcurrentHashMap",
            CONCURRENT + "AbstractExecutorService",
            CONCURRENT + "locks/LockSupport",
            CONCURRENT + "locks/AbstractOwnableSynchronizer");

    private static final Map<String, Set<String>> ALLOWED_METHODS = Map.of(
            CONCURRENT + "ForkJoinPool", Set.of("managedBlock"),
            CONCURRENT + "Executors", Set.of("defaultThreadFactory", "callable"));

    private FromScratch() {}

    /**
     * Fails if any class compiled along with {@code member} breaks the rule. An exemption is a full class name, which
     * covers its nested classes, or {@code full.ClassName#member}.
     */
    public static void assertFromScratch(Class<?> member, String... exemptions) {
        assertThat(violations(member))
                .filteredOn(violation -> Arrays.stream(exemptions).noneMatch(exempt -> covers(exempt, violation)))
                .isEmpty();
    }

    /** Lines of the form {@code full.ClassName#member uses what}, for the classes compiled along with {@code member}. */
    public static Set<String> violations(Class<?> member) {
        Set<String> violations = new TreeSet<>();
        try (Stream<Path> files = Files.walk(Path.of(
                member.getProtectionDomain().getCodeSource().getLocation().toURI()))) {
            List<Path> classFiles =
                    files.filter(file -> file.toString().endsWith(".class")).toList();
            assertThat(classFiles).as("classes beside %s", member).isNotEmpty();
            for (Path file : classFiles) {
                ClassReader reader = new ClassReader(Files.readAllBytes(file));
                reader.accept(new Inspector(new References(reader.getClassName(), violations)), 0);
            }
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        } catch (URISyntaxException malformed) {
            throw new IllegalStateException(malformed);
        }
        return violations;
    }

    private static boolean covers(String exemption, String violation) {
        return Stream.of(" ", "#", "$").anyMatch(next -> violation.startsWith(exemption + next));
    }

    private static boolean isAllowed(String type) {
        if (!type.startsWith(CONCURRENT)) {
            return !type.endsWith("/misc/Unsafe");
        }
        if (type.startsWith(CONCURRENT + "atomic/")
                || ALLOWED_CLASSES.contains(type)
                || ALLOWED_METHODS.containsKey(type)) {
            return true;
        }
        try {
            Class<?> loaded = Class.forName(type.replace('/', '.'));
            return loaded.isInterface() || Throwable.class.isAssignableFrom(loaded);
        } catch (ClassNotFoundException unknown) {
            throw new IllegalStateException(unknown);
        }
    }

    /** A remapper is shown every type and method that a class mentions. This one renames nothing and takes notes. */
    private static final class References extends Remapper {
        private final String className;
        private final Set<String> violations;
        private String member = "";

        References(String className, Set<String> violations) {
            super(Opcodes.ASM9);
            this.className = className.replace('/', '.');
            this.violations = violations;
        }

        void report(String what) {
            violations.add(className + member + " uses " + what.replace('/', '.'));
        }

        @Override
        public String map(String type) {
            if (!isAllowed(type)) {
                report(type);
            }
            return type;
        }

        @Override
        public String mapMethodName(String owner, String name, String descriptor) {
            Set<String> allowed = ALLOWED_METHODS.get(owner);
            if (allowed != null && !allowed.contains(name)) {
                report(owner + "." + name);
            }
            return name;
        }
    }

    private static final class Inspector extends ClassVisitor {
        private final References references;

        Inspector(References references) {
            super(Opcodes.ASM9, new ClassRemapper(new ClassNode(), references));
            this.references = references;
        }

        @Override
        public void visitInnerClass(String name, String outerName, String innerName, int access) {
            // This table only repeats nested types that the members mention, where they can be attributed.
        }

        @Override
        public FieldVisitor visitField(int access, String name, String descriptor, String signature, Object value) {
            references.member = "#" + name;
            return super.visitField(access, name, descriptor, signature, value);
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] exceptions) {
            references.member = "#" + name;
            if ((access & Opcodes.ACC_SYNCHRONIZED) != 0) {
                references.report("synchronized");
            }
            return new MethodVisitor(Opcodes.ASM9, super.visitMethod(access, name, descriptor, signature, exceptions)) {
                @Override
                public void visitInsn(int opcode) {
                    if (opcode == Opcodes.MONITORENTER) {
                        references.report("synchronized");
                    }
                    super.visitInsn(opcode);
                }
            };
        }
    }
}
