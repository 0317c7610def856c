/**
 * The queued synchronizer, and the locks, semaphore and latch built on it.
 *
 * <p>Read {@link dev.baton.sync.ReentrantLock} first, for a rule about one {@code int}. Then follow {@code acquire} in
 * {@link dev.baton.sync.AbstractQueuedSynchronizer} down to {@code waitInQueue}, where threads park. {@code WaitQueue}
 * is the line they stand in, {@code WaitingRoom} adds the spinning, and {@code ConditionQueue} is {@code await} and
 * {@code signal}.
 */
@NullMarked
package dev.baton.sync;

import org.jspecify.annotations.NullMarked;
