/** The edge, where the pool meets the JDK's own classes. */
@NullMarked
package dev.baton.executor.internal.jdk;

import org.jspecify.annotations.NullMarked;
