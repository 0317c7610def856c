package dev.baton.examples.course;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The reader's classes, loaded for one step. They know nothing of the checks, which reach them through interfaces that
 * have the same names and methods.
 */
final class Answer extends ClassLoader {
    private static final String NAME = "answer";

    private final Map<String, byte[]> classFiles = new HashMap<>();
    private final Set<String> offLimits = new TreeSet<>();

    /** Only the class under test is paused: those of earlier steps have passed their own checks. */
    Answer(Map<String, byte[]> compiled, String underTest) {
        super(NAME, Answer.class.getClassLoader());
        compiled.forEach((name, classFile) -> {
            boolean pausable = name.equals(underTest) || name.startsWith(underTest + "$");
            classFiles.put(name, Rewriter.rewrite(classFile, pausable, offLimits));
        });
    }

    static List<StackTraceElement> framesIn(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .filter(frame -> NAME.equals(frame.getClassLoaderName()) && frame.getFileName() != null)
                .toList();
    }

    /** What the classes use and must not. */
    Set<String> offLimits() {
        return offLimits;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] classFile = classFiles.get(name);
        if (classFile == null) {
            throw new ClassNotFoundException(name + " (keep the skeleton's class name, and add no package line)");
        }
        return defineClass(name, classFile, 0, classFile.length);
    }

    <T> T create(Class<T> type, Object... arguments) throws Exception {
        String name = type.getSimpleName();
        Constructor<?> constructor = find(loadClass(name).getDeclaredConstructors(), name, arguments.length);
        Object[] unwrapped = Arrays.stream(arguments).map(Answer::unwrap).toArray();
        try {
            return wrap(type, constructor.newInstance(unwrapped));
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause() instanceof Exception cause ? cause : thrown;
        }
    }

    private static <T> T wrap(Class<T> type, Object target) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, new Forwarder(target)));
    }

    private static Object unwrap(Object argument) {
        return Proxy.isProxyClass(argument.getClass()) && Proxy.getInvocationHandler(argument) instanceof Forwarder to
                ? to.target()
                : argument;
    }

    private static <E extends Executable> E find(E[] candidates, String name, int parameters) {
        for (E candidate : candidates) {
            if (candidate.getName().equals(name) && candidate.getParameterCount() == parameters) {
                candidate.setAccessible(true);
                return candidate;
            }
        }
        throw new IllegalStateException("The checks need " + name + " with the parameters that the skeleton gave it");
    }

    private record Forwarder(Object target) implements InvocationHandler {
        @Override
        public @Nullable Object invoke(Object proxy, Method called, Object[] arguments) throws Throwable {
            Method method = find(target.getClass().getDeclaredMethods(), called.getName(), called.getParameterCount());
            try {
                Object result = method.invoke(target, arguments);
                return called.getReturnType().isInterface() ? wrap(called.getReturnType(), result) : result;
            } catch (InvocationTargetException thrown) {
                throw thrown.getCause();
            }
        }
    }
}
