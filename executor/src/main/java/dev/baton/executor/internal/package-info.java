/** Small helpers for all parts of the pool. Nothing in or below this package is API. */
@NullMarked
package dev.baton.executor.internal;

import org.jspecify.annotations.NullMarked;
