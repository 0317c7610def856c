/**
 * What runs in a measured JVM. {@code RoundBenchmark} has a {@code Driver} play timed {@code Round}s. There is a driver
 * for each kind of subject, and beside it a class that makes and configures the contenders.
 */
@NullMarked
package dev.baton.examples.compare.driver;

import org.jspecify.annotations.NullMarked;
