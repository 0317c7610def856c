package dev.baton.executor.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Finds a class's own fields, without the checked exceptions. */
public final class Fields {
    private Fields() {}

    public static VarHandle handle(MethodHandles.Lookup lookup, String name, Class<?> type) {
        try {
            return lookup.findVarHandle(lookup.lookupClass(), name, type);
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("No field " + name, impossible);
        }
    }
}
