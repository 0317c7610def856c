/**
 * A thread pool and its future.
 *
 * <p>To use the pool, start at {@link dev.baton.executor.ThreadPoolExecutor}. To see how it works, read in this order:
 *
 * <ol>
 *   <li>{@code ThreadPoolExecutor.execute}: a core worker, else the queue, else an extra worker, else rejection.
 *   <li>{@code Ctl}: the run state and the worker count, in one word.
 *   <li>{@code Workers}: {@code addWorker}, {@code runWorker}, {@code getTask}, {@code processWorkerExit} and {@code
 *       tryTerminate}, which are a worker's life; and {@code Worker}, the lock that tells busy from idle.
 *   <li>{@code FutureTask}: an outcome and its waiters, in one word; and {@code FutureWaiter}.
 * </ol>
 *
 * <p>Every other class is one feature, and can be read alone:
 *
 * <ul>
 *   <li>on submission: {@code RateLimit}, {@code BackPressure}, {@code EagerGrowth}, {@code Rejections};
 *   <li>around the queue: {@code Backlog}, {@code HandoffBacklog}, {@code CancelledTasks};
 *   <li>for decorators and listeners: {@code Job}, {@code JobQueue}, and {@code ContextBacklog} for other queues;
 *   <li>for futures: {@code FutureOwner}, {@code Failure}, {@code DeadlockDetector}, {@code Invocation};
 *   <li>for monitoring: {@code Roster}, {@code SubmissionCounter}, {@code Listeners}.
 * </ul>
 */
@NullMarked
package dev.baton.executor;

import org.jspecify.annotations.NullMarked;
