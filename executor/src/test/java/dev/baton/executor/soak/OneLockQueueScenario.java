package dev.baton.executor.soak;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.baton.queues.DelayQueue;
import dev.baton.queues.LinkedBlockingDeque;
import dev.baton.queues.PriorityBlockingQueue;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Numbered elements cross a deque, priority queue or delay queue by every route, while a meddler removes some. */
final class OneLockQueueScenario implements Soak.Scenario {
    /** The number of an element that bulk removal may drop. That reports no count, so these stay out of the accounts. */
    private static final int CHAFF = -1;

    private final Round round;
    private final BlockingQueue<Element> queue;
    private final int producers;
    private final int each;
    private final AtomicInteger producersStarted = new AtomicInteger();
    private final AtomicIntegerArray arrivals;
    private final AtomicInteger arrived = new AtomicInteger();
    private volatile boolean finished;

    private record Element(int number, long deadline) implements Delayed {
        Element(int number, Dice dice) {
            this(number, System.nanoTime() + dice.briefNanos());
        }

        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(deadline - System.nanoTime(), NANOSECONDS);
        }

        @Override
        public int compareTo(Delayed other) {
            return Long.signum(deadline - ((Element) other).deadline);
        }
    }

    OneLockQueueScenario(Round round) {
        this.round = round;
        Dice setup = round.setup();
        queue = switch (setup.between(0, 3)) {
            case 0 -> new PriorityBlockingQueue<>();
            case 1 -> new DelayQueue<>();
            default -> new LinkedBlockingDeque<>(setup.pick(List.of(1, 2, 17, 100, 5000)));
        };
        producers = setup.between(1, 4);
        each = setup.between(1, setup.pick(List.of(5, 100, 1000)));
        arrivals = new AtomicIntegerArray(producers * each);
    }

    @Override
    public void run() throws InterruptedException {
        Dice setup = round.setup();
        List<Thread> senders = round.start(producers, "producer", this::produce);
        List<Thread> receivers = round.start(setup.between(1, 4), "consumer", this::consume);
        List<Thread> meddlers = round.start(setup.between(0, 1), "meddler", this::meddle);
        round.interruptSome(Stream.concat(senders.stream(), receivers.stream()).toList());
        Round.join(senders);
        Round.join(meddlers);
        Round.await(() -> arrived.get() >= arrivals.length() && queue.isEmpty());
        finished = true;
        receivers.forEach(Thread::interrupt);
        Round.join(receivers);
        round.check(
                IntStream.range(0, arrivals.length()).allMatch(i -> arrivals.get(i) == 1), "each element arrives once");
        round.count("elements under one lock", arrivals.length());
    }

    private void produce(Dice dice) {
        int next = producersStarted.getAndIncrement() * each;
        for (int end = next + each; next < end; dice.dawdle()) {
            if (send(new Element(next, dice), dice)) {
                next++;
            }
        }
    }

    private boolean send(Element element, Dice dice) {
        try {
            int route = dice.between(0, 3);
            if (route == 0) {
                return queue.offer(element);
            } else if (route == 1) {
                return queue.offer(element, dice.briefNanos(), NANOSECONDS);
            } else if (route == 2 && queue instanceof BlockingDeque<Element> deque) {
                deque.putFirst(element);
            } else {
                queue.put(element);
            }
            return true;
        } catch (InterruptedException expected) {
            return false;
        }
    }

    private void consume(Dice dice) {
        while (!finished) {
            for (Element element : receive(dice)) {
                round.check(!(queue instanceof DelayQueue) || element.getDelay(NANOSECONDS) <= 0, "none leaves early");
                arrive(element);
            }
            dice.dawdle();
        }
    }

    private List<Element> receive(Dice dice) {
        List<Element> received = new ArrayList<>();
        try {
            switch (dice.between(0, 5)) {
                case 0 -> Optional.ofNullable(queue.poll()).ifPresent(received::add);
                case 1 ->
                    Optional.ofNullable(queue.poll(dice.briefNanos(), NANOSECONDS))
                            .ifPresent(received::add);
                case 2 ->
                    round.check(
                            queue.drainTo(received, dice.between(1, 20)) == received.size(),
                            "drainTo counts what it moved");
                case 3 -> received.add(queue instanceof BlockingDeque<Element> deque ? deque.takeLast() : queue.take());
                default -> received.add(queue.take());
            }
        } catch (InterruptedException expected) {
            // It took nothing, or the accounts will not balance.
        }
        return received;
    }

    private void meddle(Dice dice) {
        for (int left = dice.between(1, 100); left > 0; left--) {
            switch (dice.between(0, 3)) {
                case 0 -> removeOne(dice);
                case 1 -> queue.removeIf(element -> element.number == CHAFF);
                case 2 -> iterate(dice);
                default -> round.count("chaff", queue.offer(new Element(CHAFF, dice)) ? 1 : 0);
            }
            LockSupport.parkNanos(dice.briefNanos());
        }
    }

    private void removeOne(Dice dice) {
        List<Element> present = queue.stream().toList();
        if (!present.isEmpty()) {
            Element element = dice.pick(present);
            if (queue.remove(element)) {
                arrive(element);
            }
        }
    }

    private void iterate(Dice dice) {
        boolean[] seen = new boolean[arrivals.length()];
        Iterator<Element> elements = queue instanceof BlockingDeque<Element> deque && dice.oneIn(2)
                ? deque.descendingIterator()
                : queue.iterator();
        while (elements.hasNext()) {
            int number = elements.next().number;
            if (number == CHAFF) {
                elements.remove();
            } else {
                round.check(!seen[number], "an iterator sees an element once");
                seen[number] = true;
            }
        }
    }

    private void arrive(Element element) {
        if (element.number != CHAFF) {
            arrivals.incrementAndGet(element.number);
            arrived.incrementAndGet();
        }
    }

    @Override
    public String toString() {
        return "%s: %d of %d arrived".formatted(queue.getClass().getSimpleName(), arrived.get(), arrivals.length());
    }
}
