/** The queued synchronizer, and the locks, semaphore and latch built on it. */
@NullMarked
package dev.baton.sync;

import org.jspecify.annotations.NullMarked;
