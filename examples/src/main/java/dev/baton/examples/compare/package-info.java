/**
 * The {@code compare} command. Package {@code row} lists what is measured. For each row and contender, {@code Forks} has
 * JMH start a new JVM, in which package {@code driver} plays timed rounds. Package {@code report} does the arithmetic
 * and shows it.
 */
@NullMarked
package dev.baton.examples.compare;

import org.jspecify.annotations.NullMarked;
