package dev.baton.examples.compare.driver;

import dev.baton.examples.compare.row.Row;
import dev.baton.examples.compare.row.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** The workloads of queues. Items are made beforehand, and threads count them in local variables. */
final class QueueDriver implements Driver {
    private static final int BATCH_SIZE = 64;
    private static final List<List<Item>> BATCHES = IntStream.range(0, Item.PER_LAP / BATCH_SIZE)
            .mapToObj(batch -> List.copyOf(Item.lap().subList(batch * BATCH_SIZE, (batch + 1) * BATCH_SIZE)))
            .toList();

    /** How many laps of items may be in an unbounded queue, which faster producers would grow without end. */
    private static final int LAPS_IN_FLIGHT = 64;

    private final Row row;
    private final Workload workload;
    private final Work work;
    private final Supplier<Queue<Item>> queues;
    private final Queue<Item> queue;

    /** How many items a workload on one thread keeps in the queue. */
    private final int size;

    private final Tally sent = new Tally();
    private final Tally received = new Tally();

    QueueDriver(Row row, Work work, Supplier<Queue<Item>> queues) {
        this.row = row;
        this.work = work;
        this.workload = row.workload();
        this.queues = queues;
        this.queue = queues.get();
        this.size = Math.min(row.capacity(), Item.PER_LAP);
    }

    @Override
    public void play(Round round) throws Exception {
        switch (workload) {
            case PUT_TAKE, OFFER_POLL, TIMED, DRAIN, BULK -> new Flow(round).addActors();
            case ROUND_TRIP -> echo(round);
            case LATENCY, LOW_LOAD -> pace(round);
            case UNCONTENDED -> round.add(1, () -> offerThenPoll(round));
            case FILL_EMPTY -> round.add(1, () -> fillThenEmpty(round));
            case FILL_DRAIN -> round.add(1, () -> fillThenDrain(round));
            case ITERATE, FOR_EACH -> round.add(1, () -> traverse(round));
            case REMOVE -> round.add(1, () -> removeAndAdd(round));
            case REMOVE_IF -> round.add(1, () -> filterAndAdd(round));
            case CREATE -> round.add(1, () -> create(round));
            default -> throw new IllegalArgumentException("no such row: " + row.name());
        }
        round.play();
        received.checkAgainst(sent, "items");
        Driver.check("items left over", 0, queue.size());
    }

    /** Producers and consumers at full speed. The last producer sends END, and each consumer passes it to the next. */
    private final class Flow {
        private final Round round;
        private final AtomicInteger producing = new AtomicInteger(row.threads());
        private final AtomicInteger consuming = new AtomicInteger(row.partners());
        private final boolean throttled = row.capacity() == Row.UNBOUNDED;
        private final boolean knowsOrder =
                row.threads() == 1 && row.partners() == 1 && !row.subject().isSorted();
        private final Semaphore laps = new Semaphore(LAPS_IN_FLIGHT + row.threads());

        Flow(Round round) {
            this.round = round;
        }

        void addActors() {
            round.add(row.threads(), this::produce);
            round.add(
                    row.partners(),
                    workload == Workload.DRAIN || workload == Workload.BULK ? this::drain : this::consume);
        }

        private long produce() throws InterruptedException {
            long count = 0;
            while (!round.isOver()) {
                int index = (int) (count & (Item.PER_LAP - 1));
                if (throttled && index == 0) {
                    laps.acquire();
                }
                if (workload == Workload.BULK) {
                    Queues.putAll(blocking(), BATCHES.get(index / BATCH_SIZE));
                    count += BATCH_SIZE;
                } else {
                    send(Item.at(count));
                    count++;
                }
            }
            sent.newCell().add(count, Item.sumOfFirst(count));
            if (producing.decrementAndGet() == 0) {
                send(Item.END);
            }
            return count;
        }

        private long consume() throws InterruptedException {
            long count = 0;
            long sum = 0;
            for (Item item = receive(); !item.isEnd(); item = receive()) {
                sum += accept(item, count++);
            }
            return finish(count, sum);
        }

        private long drain() throws InterruptedException {
            List<Item> batch = new ArrayList<>(BATCH_SIZE);
            long count = 0;
            long sum = 0;
            while (true) {
                batch.clear();
                if (blocking().drainTo(batch, BATCH_SIZE) == 0) {
                    batch.add(blocking().take());
                }
                for (int i = 0; i < batch.size(); i++) {
                    Item item = batch.get(i);
                    if (item.isEnd()) {
                        return finish(count, sum);
                    }
                    sum += accept(item, count++);
                }
            }
        }

        private long accept(Item item, long position) {
            if (knowsOrder && item.value() != Item.at(position).value()) {
                round.fail("an item came out of order");
            }
            work.perform();
            if (throttled && item.endsLap()) {
                laps.release();
            }
            return item.value();
        }

        private long finish(long count, long sum) throws InterruptedException {
            received.newCell().add(count, sum);
            if (consuming.decrementAndGet() > 0) {
                send(Item.END);
            }
            return 0;
        }
    }

    @SuppressWarnings("ThreadPriorityCheck")
    private void send(Item item) throws InterruptedException {
        if (workload == Workload.OFFER_POLL) {
            while (!queue.offer(item)) {
                Thread.yield();
            }
        } else if (workload == Workload.TIMED) {
            while (!blocking().offer(item, 1, TimeUnit.SECONDS)) {
                Thread.onSpinWait();
            }
        } else {
            blocking().put(item);
        }
    }

    @SuppressWarnings("ThreadPriorityCheck")
    private Item receive() throws InterruptedException {
        if (workload != Workload.OFFER_POLL && workload != Workload.TIMED) {
            return blocking().take();
        }
        while (true) {
            Item item = workload == Workload.TIMED ? blocking().poll(1, TimeUnit.SECONDS) : queue.poll();
            if (item != null) {
                return item;
            }
            Thread.yield();
        }
    }

    private void echo(Round round) {
        BlockingQueue<Item> requests = blocking();
        BlockingQueue<Item> replies = (BlockingQueue<Item>) queues.get();
        round.add(1, () -> {
            long count = 0;
            for (; !round.isOver(); count++) {
                Item item = Item.at(count);
                requests.put(item);
                Driver.check("reply", item.value(), replies.take().value());
            }
            requests.put(Item.END);
            return count;
        });
        round.add(1, () -> {
            for (Item item = requests.take(); !item.isEnd(); item = requests.take()) {
                replies.put(item);
            }
            return 0;
        });
    }

    /** Each item is the time at which it was due. */
    private void pace(Round round) {
        Histogram latencies = workload == Workload.LATENCY ? round.newLatencies() : null;
        round.add(1, () -> {
            Tally.Cell cell = sent.newCell();
            Pacer pacer = new Pacer(row, round);
            while (!round.isOver()) {
                long due = pacer.awaitNext();
                send(new Item(due));
                cell.add(1, due);
            }
            send(Item.END);
            return cell.count();
        });
        round.add(1, () -> {
            Tally.Cell cell = received.newCell();
            for (Item item = receive(); !item.isEnd(); item = receive()) {
                long due = item.value();
                if (latencies != null) {
                    latencies.recordValue(System.nanoTime() - due);
                }
                cell.add(1, due);
            }
            return 0;
        });
    }

    private long offerThenPoll(Round round) {
        long count = 0;
        for (; !round.isOver(); count++) {
            Item item = Item.at(count);
            queue.add(item);
            Driver.check("item", item.value(), queue.remove().value());
        }
        return count;
    }

    /** An operation is one item in and out. A sorted queue must give them back by value. */
    private long fillThenEmpty(Round round) {
        boolean sorted = row.subject().isSorted();
        long count = 0;
        for (; !round.isOver(); count += size) {
            fill();
            for (int i = 0; i < size; i++) {
                Driver.check(
                        "item",
                        sorted ? i + 1 : Item.at(i).value(),
                        queue.remove().value());
            }
        }
        return count;
    }

    /** An operation is one item in and out. */
    private long fillThenDrain(Round round) {
        List<Item> sink = new ArrayList<>(size);
        long count = 0;
        for (; !round.isOver(); count += size) {
            fill();
            sink.clear();
            Driver.check("items drained", size, blocking().drainTo(sink));
            Driver.check(
                    "last item", Item.at(size - 1).value(), sink.get(size - 1).value());
        }
        return count;
    }

    /** An operation is one element visited. */
    private long traverse(Round round) {
        fill();
        long count = 0;
        for (; !round.isOver(); count += size) {
            long sum = workload == Workload.ITERATE ? sumByIterator() : sumByForEach();
            Driver.check("checksum of a traversal", Item.sumOfFirst(size), sum);
        }
        queue.clear();
        return count;
    }

    private long sumByIterator() {
        long sum = 0;
        for (Item item : queue) {
            sum += item.value();
        }
        return sum;
    }

    private long sumByForEach() {
        long[] sum = {0};
        queue.forEach(item -> sum[0] += item.value());
        return sum[0];
    }

    private long removeAndAdd(Round round) {
        fill();
        SplittableRandom random = new SplittableRandom(0);
        long count = 0;
        for (; !round.isOver(); count++) {
            Item item = Item.at(random.nextInt(size));
            Driver.check("items removed", 1, queue.remove(item) ? 1 : 0);
            queue.add(item);
        }
        Driver.check("checksum after the removals", Item.sumOfFirst(size), sumByIterator());
        queue.clear();
        return count;
    }

    /** An operation is one element tested. */
    private long filterAndAdd(Round round) {
        fill();
        SplittableRandom random = new SplittableRandom(0);
        List<Item> removed = new ArrayList<>();
        long count = 0;
        for (; !round.isOver(); count += size) {
            int chosen = random.nextInt(16);
            removed.clear();
            queue.removeIf(item -> item.value() % 16 == chosen && removed.add(item));
            removed.forEach(queue::add);
        }
        Driver.check("checksum after the removals", Item.sumOfFirst(size), sumByIterator());
        queue.clear();
        return count;
    }

    private void fill() {
        for (int i = 0; i < size; i++) {
            queue.add(Item.at(i));
        }
    }

    private long create(Round round) {
        // Keeping the latest queues stops the compiler from removing their allocation.
        Object[] latest = new Object[BATCH_SIZE];
        long count = 0;
        for (; !round.isOver(); count++) {
            latest[(int) (count % latest.length)] = queues.get();
        }
        return count;
    }

    private BlockingQueue<Item> blocking() {
        return (BlockingQueue<Item>) queue;
    }
}
