/**
 * Blocking queues on Baton's lock.
 *
 * <p>Read {@code TwoLockQueue} first: it is the protocol of both buffered queues. {@code End} is one of its two ends,
 * with the waiting and waking. {@code Storage} is all that differs between the array queue and the linked one.
 * {@code Pace}, {@code Interior} and {@code QueueIterator} can wait for a second reading. {@code SynchronousQueue} has
 * no storage, and stands alone.
 */
@NullMarked
package dev.baton.queues;

import org.jspecify.annotations.NullMarked;
