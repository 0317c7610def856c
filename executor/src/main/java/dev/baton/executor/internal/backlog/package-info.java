/** Where accepted work waits. */
@NullMarked
package dev.baton.executor.internal.backlog;

import org.jspecify.annotations.NullMarked;
