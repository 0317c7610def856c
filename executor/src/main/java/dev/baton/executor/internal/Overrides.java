package dev.baton.executor.internal;

import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.Set;

/** Tells which methods a subclass overrides, so that a short cut never skips code that the JDK would have called. */
public final class Overrides {
    private final Set<String> names = new HashSet<>();
    private boolean unknown;

    /** Looks at {@code type} and its superclasses below {@code base}. */
    public Overrides(Class<?> type, Class<?> base) {
        try {
            for (Class<?> level = type; level != base; level = level.getSuperclass()) {
                for (Method method : level.getDeclaredMethods()) {
                    names.add(method.getName());
                }
            }
        } catch (LinkageError signatureNamesAMissingClass) {
            unknown = true;
        }
    }

    /** Errs towards true. */
    public boolean include(String methodName) {
        return unknown || names.contains(methodName);
    }
}
