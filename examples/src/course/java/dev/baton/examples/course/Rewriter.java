package dev.baton.examples.course;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Rewrites a reader's class, which is plain Java, to call {@link Hooks} wherever threads can affect each other. */
final class Rewriter extends ClassVisitor {
    private static final String HOOKS = Type.getInternalName(Hooks.class);

    private static final Map<String, String> REPLACEMENTS = Map.of(
            "java/util/concurrent/locks/LockSupport.park", "park",
            "java/util/concurrent/locks/LockSupport.parkNanos", "parkNanos",
            "java/util/concurrent/locks/LockSupport.unpark", "unpark",
            "java/lang/Thread.interrupted", "interrupted",
            "java/lang/Thread.yield", "giveWay",
            "java/lang/Thread.onSpinWait", "giveWay",
            "java/lang/System.nanoTime", "nanoTime");

    /** Other ways to block or to make a thread, which a simulation could not follow. */
    private static final Pattern OFF_LIMITS = Pattern.compile("java/lang/Thread\\.(<init>|sleep|join)"
            + "|java/lang/Object\\.wait|java/util/concurrent/(TimeUnit\\.sleep|locks/.*"
            + "|(\\w*Blocking\\w+|SynchronousQueue|Semaphore|CountDownLatch|\\w*Future\\w*|\\w*Executors?)\\..*)");

    private final boolean pausable;
    private final Set<String> offLimits;
    private final Set<String> finalFields = new HashSet<>();

    private Rewriter(ClassWriter writer, boolean pausable, Set<String> offLimits) {
        super(Opcodes.ASM9, writer);
        this.pausable = pausable;
        this.offLimits = offLimits;
    }

    /**
     * Returns the rewritten class file.
     *
     * @param pausable whether a thread can be paused between this class's statements
     * @param offLimits gets the names of the things that the class uses and must not
     */
    static byte[] rewrite(byte[] classFile, boolean pausable, Set<String> offLimits) {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(classFile).accept(new Rewriter(writer, pausable, offLimits), 0);
        return writer.toByteArray();
    }

    @Override
    public FieldVisitor visitField(int access, String name, String type, String signature, @Nullable Object value) {
        if ((access & Opcodes.ACC_FINAL) != 0) {
            finalFields.add(name);
        }
        return super.visitField(access, name, type, signature, value);
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] exceptions) {
        if ((access & Opcodes.ACC_SYNCHRONIZED) != 0) {
            offLimits.add("synchronized");
        }
        boolean initializer = name.startsWith("<");
        return new Body(super.visitMethod(access, name, type, signature, exceptions), pausable && !initializer);
    }

    private final class Body extends MethodVisitor {
        private final boolean pauses;
        private final Set<Label> earlier = new HashSet<>();

        Body(MethodVisitor next, boolean pauses) {
            super(Opcodes.ASM9, next);
            this.pauses = pauses;
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String type) {
            if (pauses && opcode != Opcodes.GETSTATIC && !finalFields.contains(name)) {
                call("mayPause");
            }
            super.visitFieldInsn(opcode, owner, name, type);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String type, boolean isInterface) {
            boolean readers = !owner.contains("/") && opcode != Opcodes.INVOKESTATIC;
            if (pauses && (readers || owner.startsWith("java/util/") || name.startsWith("interrupt"))) {
                call("mayPause");
            }
            String hook = hookFor(owner, name);
            if (hook == null) {
                super.visitMethodInsn(opcode, owner, name, type, isInterface);
            } else {
                super.visitMethodInsn(Opcodes.INVOKESTATIC, HOOKS, hook, type, false);
            }
        }

        /** Covers method references, such as {@code LockSupport::unpark}. */
        @Override
        public void visitInvokeDynamicInsn(String name, String type, Handle bootstrap, Object... arguments) {
            super.visitInvokeDynamicInsn(
                    name,
                    type,
                    bootstrap,
                    Arrays.stream(arguments).map(this::hooked).toArray());
        }

        private Object hooked(Object argument) {
            if (argument instanceof Handle method) {
                String hook = hookFor(method.getOwner(), method.getName());
                if (hook != null) {
                    return new Handle(Opcodes.H_INVOKESTATIC, HOOKS, hook, method.getDesc(), false);
                }
            }
            return argument;
        }

        @Override
        public void visitLabel(Label label) {
            earlier.add(label);
            super.visitLabel(label);
        }

        @Override
        public void visitJumpInsn(int opcode, Label target) {
            if (earlier.contains(target)) {
                call("countOperation");
            }
            super.visitJumpInsn(opcode, target);
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode == Opcodes.MONITORENTER) {
                offLimits.add("synchronized");
            }
            super.visitInsn(opcode);
        }

        private @Nullable String hookFor(String owner, String name) {
            String method = owner + "." + name;
            String hook = REPLACEMENTS.get(method);
            if (hook == null && OFF_LIMITS.matcher(method).matches()) {
                offLimits.add(method.replaceFirst(".*/", "").replaceFirst("(.*)\\.<init>", "new $1"));
            }
            return hook;
        }

        private void call(String hook) {
            super.visitMethodInsn(Opcodes.INVOKESTATIC, HOOKS, hook, "()V", false);
        }
    }
}
