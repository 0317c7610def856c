/**
 * The {@code trace} command, which draws a pool's Flight Recorder events. {@code Scenario} runs and records a pool,
 * {@code TraceReader} turns any recording into {@code PoolTrace}s, and the resource {@code trace.js} draws those.
 */
@NullMarked
package dev.baton.examples.trace;

import org.jspecify.annotations.NullMarked;
