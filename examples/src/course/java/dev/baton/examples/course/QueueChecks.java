package dev.baton.examples.course;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.baton.examples.course.LockChecks.Lock;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

final class QueueChecks {
    interface BlockingQueue {
        void put(Object element) throws InterruptedException;

        @CanIgnoreReturnValue
        Object take() throws InterruptedException;

        int size();
    }

    interface BoundedQueue extends BlockingQueue {
        @Nullable
        Object poll(long nanos) throws InterruptedException;
    }

    interface TwoLockQueue extends BlockingQueue {
        Lock lockOf(boolean producers);
    }

    static final Step ONE_LOCK = new Step(
            4,
            "a bounded queue",
            "04-bounded-queue.md",
            "BoundedQueue",
            "Follow offer: lock, wait while you cannot go on, enqueue or dequeue, and unlock in a finally block."
                    + " enqueue signals notEmpty, and dequeue signals notFull.",
            new QueueChecks(BoundedQueue.class)
                    .commonChecksAnd(Check.of(
                            "poll returns an element that comes in time, and otherwise null when its time is up.",
                            "awaitNanos returns the time that is left. Wait again for that, not for the whole time.",
                            QueueChecks::poll)));

    static final Step TWO_LOCKS = new Step(
            5,
            "two locks",
            "05-two-locks.md",
            "TwoLockQueue",
            "Work under your own side's lock, and keep what count.getAndIncrement() or getAndDecrement() returns."
                    + " That tells you whom to signal.",
            new QueueChecks(TwoLockQueue.class)
                    .commonChecksAnd(Check.of(
                            "While the queue is neither empty nor full, each side ignores the other's lock.",
                            "Signal the other side only when you end its reason to wait: the queue was empty, or full.",
                            QueueChecks::independentSides)));

    private final Class<? extends BlockingQueue> type;

    private QueueChecks(Class<? extends BlockingQueue> type) {
        this.type = type;
    }

    private List<Check> commonChecksAnd(Check last) {
        return List.of(
                Check.of(
                        "take waits for an element and put waits for room, and each wakes the other.",
                        "Adding an element signals notEmpty. Removing one signals notFull.",
                        this::waits),
                Check.of(
                        "A woken consumer waits again if another thread took the element first.",
                        "A signal says that there was an element, not that there still is: while, not if.",
                        this::bargingConsumer),
                Check.of(
                        "A woken producer waits again if another thread took the room first.",
                        "A signal says that there was room, not that there still is: while, not if.",
                        this::bargingProducer),
                Check.of(
                        "Two elements wake two consumers, and room for two wakes two producers.",
                        "Either signal for every element, or let each woken thread signal the next one on its"
                                + " own side if there is more.",
                        this::twoWaiters),
                Check.of(
                        "An interrupted put or take leaves the queue usable.",
                        "await throws with the lock held. Unlock in a finally block.",
                        this::interrupt),
                Check.of(
                        "Elements pass from a producer to a consumer once each, and in order.",
                        "Fill or empty a slot before you count it. Never wait for one lock while you hold"
                                + " another.",
                        this::stream),
                last);
    }

    private void waits(Simulation simulation) throws Exception {
        BlockingQueue queue = simulation.create(type, 1);
        SimulatedThread consumer = simulation.start("consumer", queue::take);
        simulation.settle();
        simulation.expect(!consumer.isDone(), "take returned from an empty queue.");
        queue.put("a");
        simulation.settle();
        simulation.expect(consumer.isDone(), "There is an element, but the consumer is still parked.");
        queue.put("b");
        SimulatedThread producer = simulation.start("producer", () -> queue.put("c"));
        simulation.settle();
        simulation.expect(!producer.isDone(), "put added to a full queue.");
        queue.take();
        simulation.settle();
        simulation.expect(producer.isDone(), "There is room, but the producer is still parked.");
    }

    private void bargingConsumer(Simulation simulation) throws Exception {
        BlockingQueue queue = simulation.create(type, 1);
        String problem = "The consumer woke, did not look again, and took from an empty queue.";
        SimulatedThread consumer = simulation.start("consumer", () -> {
            try {
                queue.take();
            } catch (NoSuchElementException empty) {
                simulation.expect(false, problem);
            }
        });
        simulation.settle();
        SimulatedThread newcomer = simulation.start("newcomer", () -> {
            queue.put("a");
            queue.take();
        });
        simulation.settle();
        simulation.expect(!(consumer.isDone() && newcomer.isDone()), problem);
    }

    private void bargingProducer(Simulation simulation) throws Exception {
        BlockingQueue queue = simulation.create(type, 1);
        queue.put("a");
        simulation.start("producer", () -> queue.put("b"));
        simulation.settle();
        simulation.start("newcomer", () -> {
            queue.take();
            queue.put("c");
        });
        simulation.settle();
        simulation.expect(queue.size() <= 1, "The producer woke, did not look again, and added to a full queue.");
    }

    private void twoWaiters(Simulation simulation) throws Exception {
        BlockingQueue queue = simulation.create(type, 2);
        simulation.start("consumer-1", queue::take);
        simulation.start("consumer-2", queue::take);
        simulation.settle();
        queue.put("a");
        queue.put("b");
        simulation.settle();
        simulation.expect(queue.size() == 0, "Lost wake-up: there is an element, and the second consumer is parked.");
        queue.put("c");
        queue.put("d");
        simulation.start("producer-1", () -> queue.put("e"));
        simulation.start("producer-2", () -> queue.put("f"));
        simulation.settle();
        queue.take();
        queue.take();
        simulation.settle();
        simulation.expect(queue.size() == 2, "Lost wake-up: there is room, and the second producer is parked.");
    }

    private void interrupt(Simulation simulation) throws Exception {
        BlockingQueue queue = simulation.create(type, 1);
        interruptWhileWaiting(simulation, queue::take);
        expectToFinish(simulation, () -> queue.put("a"));
        interruptWhileWaiting(simulation, () -> queue.put("b"));
        expectToFinish(simulation, queue::take);
    }

    private static void interruptWhileWaiting(Simulation simulation, SimulatedThread.Body operation) {
        SimulatedThread waiter = simulation.start("waiter", () -> {
            try {
                operation.run();
                simulation.expect(false, "The interrupted operation returned instead of throwing.");
            } catch (InterruptedException expected) {
                // Ends the thread.
            }
        });
        simulation.settle();
        waiter.interrupt();
        simulation.settle();
        simulation.expect(waiter.isDone(), "An interrupt did not end the wait.");
    }

    private static void expectToFinish(Simulation simulation, SimulatedThread.Body operation) {
        SimulatedThread next = simulation.start("next", operation);
        simulation.settle();
        simulation.expect(next.isDone(), "The interrupted thread left with the lock, and nobody else can get it.");
    }

    private void stream(Simulation simulation) throws Exception {
        for (int capacity = 1; capacity <= 2; capacity++) {
            BlockingQueue queue = simulation.create(type, capacity);
            List<String> sent = List.of("a", "b", "c");
            List<Object> received = new ArrayList<>();
            SimulatedThread producer = simulation.start("producer", () -> {
                for (String element : sent) {
                    queue.put(element);
                }
            });
            SimulatedThread consumer = simulation.start("consumer", () -> {
                while (received.size() < sent.size()) {
                    received.add(queue.take());
                }
            });
            simulation.settle();
            if (!producer.isDone() || !consumer.isDone()) {
                simulation.expect(
                        false,
                        waitsForLock(producer) && waitsForLock(consumer)
                                ? "Deadlock: each side holds its own lock and waits for the other's."
                                : "Lost wake-up: a thread is parked although it could go on.");
            }
            simulation.expect(received.equals(sent), "The producer put " + sent + ", the consumer took " + received);
        }
    }

    private static boolean waitsForLock(SimulatedThread thread) {
        return thread.frames().stream().anyMatch(frame -> frame.getClassName().equals("Lock"));
    }

    private static void poll(Simulation simulation) throws Exception {
        BoundedQueue queue = simulation.create(BoundedQueue.class, 1);
        List<String> polled = new ArrayList<>();
        SimulatedThread consumer = simulation.start("consumer", () -> {
            polled.add(String.valueOf(queue.poll(100)));
            polled.add(String.valueOf(queue.poll(100)));
        });
        simulation.settle();
        queue.put("a");
        simulation.settle();
        simulation.expect(polled.equals(List.of("a")), "After one put, and no time, the polls gave " + polled + ".");
        simulation.advance(60);
        consumer.unpark();
        simulation.settle();
        simulation.expect(!consumer.isDone(), "A spurious wake-up made poll give up early.");
        simulation.advance(40);
        simulation.settle();
        simulation.expect(consumer.isDone(), "The time is up, but poll is still waiting.");
        simulation.expect(polled.equals(List.of("a", "null")), "The polls gave " + polled + ", and not [a, null].");
    }

    private static void independentSides(Simulation simulation) throws Exception {
        TwoLockQueue queue = simulation.create(TwoLockQueue.class, 3);
        queue.put("a");
        queue.lockOf(false).lock();
        SimulatedThread producer = simulation.start("producer", () -> queue.put("b"));
        simulation.settle();
        simulation.expect(producer.isDone(), "put waits for the take lock although no consumer can be waiting.");
        queue.lockOf(false).unlock();
        queue.lockOf(true).lock();
        SimulatedThread consumer = simulation.start("consumer", queue::take);
        simulation.settle();
        simulation.expect(consumer.isDone(), "take waits for the put lock although no producer can be waiting.");
    }
}
