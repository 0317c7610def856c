/** Statistics, listeners, Flight Recorder, JMX and the log, all fed through {@code Monitor}. */
@NullMarked
package dev.baton.executor.internal.monitor;

import org.jspecify.annotations.NullMarked;
