/** The well-known traps of a thread pool, sprung on the JDK and on Baton. Read {@link Traps} first. */
@NullMarked
package dev.baton.examples.traps;

import org.jspecify.annotations.NullMarked;
