/** Whether and when the pool accepts a task: limits, growth, the wait for room, and rejection. */
@NullMarked
package dev.baton.executor.internal.admission;

import org.jspecify.annotations.NullMarked;
