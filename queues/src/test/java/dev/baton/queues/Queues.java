package dev.baton.queues;

import static dev.baton.testing.Eventually.eventually;

import dev.baton.testing.Background;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;

/** Steps that the queue tests share. */
final class Queues {
    private Queues() {}

    static List<Integer> range(int from, int to) {
        return IntStream.range(from, to).boxed().toList();
    }

    /** Blocks {@code count} threads in {@code take}, one after the other. */
    static <E> List<Background<E>> blockedConsumers(BlockingQueue<E> queue, int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> Background.call(queue::take).awaitBlocked())
                .toList();
    }

    /** Blocks one thread in {@code put} for each of {@code elements}, one after the other. */
    static <E> List<Background<Void>> blockedProducers(BlockingQueue<E> queue, List<E> elements) {
        return elements.stream()
                .map(element -> Background.run(() -> queue.put(element)).awaitBlocked())
                .toList();
    }

    /** Submits {@code call} and waits until it is parked. */
    static Future<Integer> blockOn(ForkJoinPool pool, Callable<Integer> call) {
        AtomicReference<Thread> runner = new AtomicReference<>();
        Future<Integer> outcome = pool.submit(() -> {
            runner.set(Thread.currentThread());
            return call.call();
        });
        eventually("the task blocks", () -> runner.get() != null && runner.get().getState() == Thread.State.WAITING);
        return outcome;
    }

    static <T> List<T> results(List<Background<T>> calls) {
        return calls.stream().map(Background::result).toList();
    }

    static <E> List<E> take(BlockingQueue<E> queue, int count) throws InterruptedException {
        List<E> taken = new ArrayList<>();
        while (taken.size() < count) {
            taken.add(queue.take());
        }
        return taken;
    }

    /** Calls {@code putAll}, which the two buffered queues have without sharing a public type. */
    static <E> void putAll(BlockingQueue<E> queue, Collection<? extends E> elements) throws InterruptedException {
        if (queue instanceof LinkedBlockingQueue<E> linked) {
            linked.putAll(elements);
        } else {
            ((ArrayBlockingQueue<E>) queue).putAll(elements);
        }
    }

    /** Calls the timed {@code drainTo}, likewise. */
    static <E> int drainTo(BlockingQueue<E> queue, Collection<? super E> target, int max, long timeout, TimeUnit unit)
            throws InterruptedException {
        return queue instanceof LinkedBlockingQueue<E> linked
                ? linked.drainTo(target, max, timeout, unit)
                : ((ArrayBlockingQueue<E>) queue).drainTo(target, max, timeout, unit);
    }
}
