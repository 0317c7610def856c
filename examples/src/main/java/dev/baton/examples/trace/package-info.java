/**
 * The {@code trace} command, which draws a pool's Flight Recorder events. {@code Scenario} runs and records a pool.
 * {@code TraceReader} sorts any recording into {@code PoolHistory}s, {@code Narrator} tells each as the steps of a
 * {@code PoolTrace}, and the resource {@code trace.js} draws that, or {@code StepPrinter} prints it.
 */
@NullMarked
package dev.baton.examples.trace;

import org.jspecify.annotations.NullMarked;
