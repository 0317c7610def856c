package dev.baton.executor.contract;

import static dev.baton.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.queues.LinkedBlockingQueue;
import dev.baton.queues.SynchronousQueue;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Idioms that subclass a pool, a queue or a future, and must come out the same on the JDK's pool and ours. */
@ParameterizedClass
@EnumSource(Implementation.class)
@SuppressWarnings("serial")
class PoolSubclassContractTest extends PoolFixture {
    private final List<String> calls = new CopyOnWriteArrayList<>();

    PoolSubclassContractTest(Implementation implementation) {
        super(implementation);
    }

    @Test
    void aPermitTakenInExecuteComesBackInAfterExecute() throws Exception {
        Pool pool = pool(1, 1, UNBOUNDED);
        Semaphore permits = new Semaphore(101);
        pool.useHooks(new Pool.Hooks() {
            @Override
            public void called(String method) {
                if (method.equals("execute")) {
                    permits.acquireUninterruptibly();
                }
            }

            @Override
            public void afterExecute(Runnable task, Throwable failure) {
                permits.release();
            }
        });
        cancelHundredQueuedFutures(pool);
        assertThat(permits.availablePermits()).isEqualTo(101);
    }

    @Test
    void aQueueThatKeepsAccountsSeesEveryTaskLeave() throws Exception {
        AtomicInteger held = new AtomicInteger();
        cancelHundredQueuedFutures(pool(1, 1, new LinkedBlockingQueue<>() {
            @Override
            public boolean offer(Runnable task) {
                held.incrementAndGet();
                return super.offer(task);
            }

            @Override
            public Runnable take() throws InterruptedException {
                Runnable task = super.take();
                held.decrementAndGet();
                return task;
            }
        }));
        assertThat(held).hasValue(0);
    }

    private static void cancelHundredQueuedFutures(Pool pool) throws InterruptedException {
        Blocker blocker = occupyWorker(pool);
        Stream.generate(() -> pool.submit(new Probe())).limit(100).toList().forEach(future -> future.cancel(false));
        blocker.release();
        shutDownAndAwait(pool);
        assertThat(pool.getCompletedTaskCount()).isEqualTo(101);
    }

    @Test
    void aDoneThatSubmitsAndWaitsIsRunByItsCaller() {
        Pool pool = pool(4, 4, 0);
        pool.useHandler((task, full) -> task.run());
        AtomicInteger finished = new AtomicInteger();
        for (int round = 0; round < 1_000; round++) {
            pool.execute(new dev.baton.executor.FutureTask<Void>(new Probe(), null) {
                @Override
                protected void done() {
                    try {
                        pool.submit(finished::incrementAndGet).get();
                    } catch (InterruptedException | ExecutionException failure) {
                        uncaught.add(failure);
                    }
                }
            });
        }
        eventually("all finish", () -> finished.get() == 1_000);
    }

    @Test
    void aQueueThatRefusesIsAskedOnce() {
        Pool pool = pool(1, 1, new SynchronousQueue<>() {
            @Override
            public boolean offer(Runnable task) {
                return !calls.add("offer");
            }

            @Override
            public boolean offer(Runnable task, long timeout, TimeUnit unit) {
                return !calls.add("timed offer");
            }
        });
        growIdleWorkers(pool, 1);
        assertThatThrownBy(() -> pool.execute(new Probe())).isInstanceOf(RejectedExecutionException.class);
        assertThat(calls).containsExactly("offer");
    }

    @Test
    void aTaskIsTakenBackThroughBothRemovesAsItself() {
        Probe probe = new Probe();
        Pool[] pool = new Pool[1];
        pool[0] = pool(0, 1, new LinkedBlockingQueue<>() {
            @Override
            public boolean offer(Runnable task) {
                pool[0].shutdown();
                return super.offer(task);
            }

            @Override
            public boolean remove(Object task) {
                return calls.add(task == probe ? "queue.remove" : "a stranger") && super.remove(task);
            }
        });
        recordCalls(pool[0]);
        assertThatThrownBy(() -> pool[0].execute(probe)).isInstanceOf(RejectedExecutionException.class);
        assertThat(calls).containsExactly("execute", "remove", "queue.remove");
    }

    @Test
    void discardOldestGoesThroughGetQueueAndExecute() {
        Pool pool = pool(1, 1, 1);
        pool.usePolicy(Pool.Policy.DISCARD_OLDEST);
        occupyWorker(pool);
        pool.execute(new Probe());
        recordCalls(pool);
        pool.execute(new Probe());
        assertThat(calls).containsExactly("execute", "getQueue", "execute");
    }

    @Test
    void aWorkerGetsItsThreadThroughGetThreadFactory() {
        Pool pool = pool(1, 1, 1);
        recordCalls(pool);
        pool.prestartCoreThread();
        assertThat(calls).containsExactly("getThreadFactory");
    }

    @Test
    void purgeGoesThroughTheQueuesIterator() {
        Pool pool = pool(1, 1, new LinkedBlockingQueue<>() {
            @Override
            public Iterator<Runnable> iterator() {
                calls.add("iterator");
                return super.iterator();
            }

            @Override
            public boolean removeIf(Predicate<? super Runnable> filter) {
                return calls.add("removeIf") && super.removeIf(filter);
            }
        });
        occupyWorker(pool);
        pool.submit(new Probe()).cancel(false);
        pool.purge();
        assertThat(calls).containsExactly("iterator");
        assertThat(pool.getQueue().size()).isZero();
    }

    @Test
    void aCancelledFuturesOwnRunIsStillCalled() throws Exception {
        Pool pool = pool(1, 1, UNBOUNDED);
        Blocker blocker = occupyWorker(pool);
        for (int round = 0; round < 100; round++) {
            Callable<Object> task = Object::new;
            Future<?> future = new dev.baton.executor.FutureTask<>(task) {
                @Override
                public void run() {
                    calls.add("run");
                }
            };
            pool.execute((Runnable) future);
            future.cancel(false);
        }
        blocker.release();
        shutDownAndAwait(pool);
        assertThat(calls).hasSize(100);
    }

    @Test
    void aWorkerThatIsStartingCountsAsActive() {
        Pool pool = pool(1, 1, 1);
        Blocker start = new Blocker();
        pool.setThreadFactory(worker -> newThread(() -> {
            start.run();
            worker.run();
        }));
        pool.execute(new Probe());
        assertThat(List.of((long) pool.getActiveCount(), pool.getTaskCount())).containsOnly(1L);
        start.release();
    }

    @Test
    void aQueueNeedNotKnowItsCapacityNorHaveAWeakIterator() {
        Pool pool = pool(1, 1, new LinkedBlockingQueue<>(1) {
            @Override
            public int remainingCapacity() {
                throw new UnsupportedOperationException();
            }

            @Override
            public Iterator<Runnable> iterator() {
                throw new ConcurrentModificationException();
            }
        });
        occupyWorker(pool);
        pool.submit(new Probe()).cancel(false);
        assertThatThrownBy(() -> pool.execute(new Probe())).isInstanceOf(RejectedExecutionException.class);
        pool.purge();
        assertThat(pool.getQueue().size()).isZero();
    }

    private void recordCalls(Pool pool) {
        pool.useHooks(new Pool.Hooks() {
            @Override
            public void called(String method) {
                calls.add(method);
            }
        });
    }
}
