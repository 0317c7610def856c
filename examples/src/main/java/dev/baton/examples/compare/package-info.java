/**
 * The {@code compare} command. {@code Rows} lists what is measured. For each row and contender, {@code Forks} has JMH
 * run {@link dev.baton.examples.compare.RoundBenchmark} in a new JVM, where a {@code Driver} plays timed {@code Round}s.
 * {@code Comparison} and {@code Targets} do the arithmetic; {@code Tables} and {@code Report} show it.
 */
@NullMarked
package dev.baton.examples.compare;

import org.jspecify.annotations.NullMarked;
