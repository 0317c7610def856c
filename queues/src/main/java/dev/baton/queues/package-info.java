/**
 * Blocking queues on Baton's lock.
 *
 * <p>Read {@code OneLockQueue} first: one lock and two conditions, shared by the priority queue, the delay queue and
 * the deque. {@code Heap} and {@code UnrolledList} hold their elements, and know nothing of threads.
 *
 * <p>{@code TwoLockQueue} is the protocol of the array queue and the linked queue, and {@code Storage} is all that
 * differs between them. {@code Interior} and {@code QueueIterator} can wait for a second reading.
 * {@code SynchronousQueue} has no storage, and stands alone.
 */
@NullMarked
package dev.baton.queues;

import org.jspecify.annotations.NullMarked;
