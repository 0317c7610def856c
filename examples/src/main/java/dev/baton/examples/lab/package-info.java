/** Runs one scenario on the JDK and on Baton, and prints what each did. Read {@link Experiment} first. */
@NullMarked
package dev.baton.examples.lab;

import org.jspecify.annotations.NullMarked;
