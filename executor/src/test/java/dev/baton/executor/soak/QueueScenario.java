package dev.baton.executor.soak;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.baton.queues.ArrayBlockingQueue;
import dev.baton.queues.LinkedBlockingQueue;
import dev.baton.queues.SynchronousQueue;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Numbered elements cross a queue by every route, while a meddler removes, iterates and resizes. */
final class QueueScenario implements Soak.Scenario {
    /** An element that bulk removal may drop. That reports no count, so these stay out of the accounts. */
    private static final Integer CHAFF = -1;

    private final Round round;
    private final BlockingQueue<Integer> queue;
    private final int capacity;
    private final int producers;
    private final int each;
    private final AtomicInteger producersStarted = new AtomicInteger();
    private final AtomicIntegerArray arrivals;
    private final AtomicInteger arrived = new AtomicInteger();
    private volatile boolean finished;

    QueueScenario(Round round) {
        this.round = round;
        Dice setup = round.setup();
        capacity = setup.pick(List.of(1, 2, 8, 100, 5000));
        queue = switch (setup.between(0, 4)) {
            case 0 -> new SynchronousQueue<>(setup.oneIn(2));
            case 1, 2 -> new ArrayBlockingQueue<>(capacity, setup.oneIn(3));
            default -> new LinkedBlockingQueue<>(capacity);
        };
        producers = setup.between(1, 4);
        each = setup.between(1, setup.pick(List.of(5, 100, 1000)));
        arrivals = new AtomicIntegerArray(producers * each);
    }

    @Override
    public void run() throws InterruptedException {
        Dice setup = round.setup();
        // An interrupted putAll does not say how far it got, so a round has either batches or interrupted producers.
        boolean batches = setup.oneIn(3);
        List<Thread> senders = round.start(producers, "producer", dice -> produce(batches, dice));
        List<Thread> receivers = round.start(setup.between(1, 4), "consumer", this::consume);
        List<Thread> meddlers = round.start(setup.between(0, 1), "meddler", this::meddle);
        round.interruptSome(
                batches
                        ? receivers
                        : Stream.concat(senders.stream(), receivers.stream()).toList());
        Round.join(senders);
        Round.join(meddlers);
        Round.await(() -> arrived.get() >= arrivals.length() && queue.isEmpty());
        finished = true;
        receivers.forEach(Thread::interrupt);
        Round.join(receivers);
        round.check(
                IntStream.range(0, arrivals.length()).allMatch(i -> arrivals.get(i) == 1), "each element arrives once");
        round.count("elements", arrivals.length());
    }

    private void produce(boolean batches, Dice dice) throws InterruptedException {
        int next = producersStarted.getAndIncrement() * each;
        int end = next + each;
        while (next < end) {
            if (batches && dice.oneIn(4)) {
                int size = Math.min(end - next, dice.between(1, 20));
                putAll(IntStream.range(next, next + size).boxed().toList());
                next += size;
            } else if (send(next, dice)) {
                next++;
            }
            dice.dawdle();
        }
    }

    private void putAll(List<Integer> batch) throws InterruptedException {
        if (queue instanceof LinkedBlockingQueue<Integer> linked) {
            linked.putAll(batch);
        } else if (queue instanceof ArrayBlockingQueue<Integer> array) {
            array.putAll(batch);
        } else {
            for (Integer element : batch) {
                queue.put(element);
            }
        }
    }

    private boolean send(int element, Dice dice) {
        try {
            switch (dice.between(0, 3)) {
                case 0 -> {
                    return queue.offer(element);
                }
                case 1 -> {
                    return queue.offer(element, dice.briefNanos(), NANOSECONDS);
                }
                default -> queue.put(element);
            }
            return true;
        } catch (InterruptedException expected) {
            return false;
        }
    }

    private void consume(Dice dice) {
        int[] latest = new int[producers];
        while (!finished) {
            for (int element : receive(dice)) {
                if (element >= 0) {
                    checkOrder(latest, element);
                    arrive(element);
                }
            }
            dice.dawdle();
        }
    }

    private List<Integer> receive(Dice dice) {
        List<Integer> received = new ArrayList<>();
        try {
            switch (dice.between(0, 6)) {
                case 0 -> Optional.ofNullable(queue.poll()).ifPresent(received::add);
                case 1 ->
                    Optional.ofNullable(queue.poll(dice.briefNanos(), NANOSECONDS))
                            .ifPresent(received::add);
                case 2 -> round.check(drain(received, dice) == received.size(), "drainTo counts what it moved");
                default -> received.add(queue.take());
            }
        } catch (InterruptedException expected) {
            round.check(received.isEmpty(), "an interrupted call takes nothing");
        }
        return received;
    }

    private int drain(List<Integer> sink, Dice dice) throws InterruptedException {
        int most = dice.between(1, 20);
        boolean timed = dice.oneIn(2);
        if (timed && queue instanceof LinkedBlockingQueue<Integer> linked) {
            return linked.drainTo(sink, most, dice.briefNanos(), NANOSECONDS);
        }
        if (timed && queue instanceof ArrayBlockingQueue<Integer> array) {
            return array.drainTo(sink, most, dice.briefNanos(), NANOSECONDS);
        }
        return queue.drainTo(sink, most);
    }

    private void meddle(Dice dice) {
        for (int left = dice.between(1, 100); left > 0; left--) {
            switch (dice.between(0, 4)) {
                case 0 -> removeOne(dice);
                case 1 -> queue.removeIf(CHAFF::equals);
                case 2 -> iterate();
                case 3 -> {
                    if (queue instanceof LinkedBlockingQueue<Integer> linked) {
                        linked.setCapacity(dice.between(1, capacity));
                    }
                }
                default -> round.count("chaff", queue.offer(CHAFF) ? 1 : 0);
            }
            int size = queue.size();
            round.check(size >= 0 && size <= capacity, "the size is within the capacity");
            LockSupport.parkNanos(dice.briefNanos());
        }
    }

    private void removeOne(Dice dice) {
        List<Integer> present = queue.stream().filter(element -> element >= 0).toList();
        if (!present.isEmpty()) {
            Integer element = dice.pick(present);
            if (queue.remove(element)) {
                arrive(element);
            }
        }
    }

    private void iterate() {
        int[] latest = new int[producers];
        for (Iterator<Integer> elements = queue.iterator(); elements.hasNext(); ) {
            int element = elements.next();
            if (element < 0) {
                elements.remove();
            } else {
                checkOrder(latest, element);
            }
        }
    }

    /** For each producer, {@code latest} holds one more than the last element seen. */
    private void checkOrder(int[] latest, int element) {
        round.check(element >= latest[element / each], "a producer's elements stay in order");
        latest[element / each] = element + 1;
    }

    private void arrive(int element) {
        arrivals.incrementAndGet(element);
        arrived.incrementAndGet();
    }

    @Override
    public String toString() {
        return "%s of capacity %d: %d of %d arrived"
                .formatted(queue.getClass().getSimpleName(), capacity, arrived.get(), arrivals.length());
    }
}
