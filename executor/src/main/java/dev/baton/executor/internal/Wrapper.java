package dev.baton.executor.internal;

import org.jspecify.annotations.Nullable;

/** One of our own objects that stands for something of the user's, and adds none of the user's code to it. */
public interface Wrapper {
    /** Null once the wrapper has let go of it. */
    @Nullable
    Object wrapped();
}
