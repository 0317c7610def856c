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
 * <p>The features are in the packages under {@code internal}, each of which can be read alone. {@code OwnedFutures},
 * {@code FutureWaits} and {@code Rejections} connect them to the pool.
 */
@NullMarked
package dev.baton.executor;

import org.jspecify.annotations.NullMarked;
