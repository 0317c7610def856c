package dev.baton.examples.compare;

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
import java.util.stream.LongStream;
import org.HdrHistogram.Histogram;

/** The workloads of queues. Items are boxed beforehand, and threads count them in local variables. */
final class QueueDriver implements Driver {
    private static final int ITEM_COUNT = 1024;
    private static final int BATCH_SIZE = 64;
    private static final Long[] ITEMS =
            LongStream.rangeClosed(1, ITEM_COUNT).boxed().toArray(Long[]::new);
    private static final List<List<Long>> BATCHES = IntStream.range(0, ITEM_COUNT / BATCH_SIZE)
            .mapToObj(batch -> List.copyOf(List.of(ITEMS).subList(batch * BATCH_SIZE, (batch + 1) * BATCH_SIZE)))
            .toList();

    /** Follows the last item of a round. */
    private static final long END = Long.MIN_VALUE;

    /** How many times over the items may be in an unbounded queue, which faster producers would grow without end. */
    private static final int LAPS_IN_FLIGHT = 64;

    private final Row row;
    private final Workload workload;
    private final Work work;
    private final Supplier<Queue<Long>> queues;
    private final Queue<Long> queue;
    private final Tally sent = new Tally();
    private final Tally received = new Tally();

    QueueDriver(Row row, Work work, Supplier<Queue<Long>> queues) {
        this.row = row;
        this.work = work;
        this.workload = row.workload();
        this.queues = queues;
        this.queue = queues.get();
    }

    @Override
    public void play(Round round) throws Exception {
        switch (workload) {
            case PUT_TAKE, OFFER_POLL, TIMED, DRAIN, BULK -> new Flow(round).addActors();
            case ROUND_TRIP -> echo(round);
            case LATENCY, LOW_LOAD -> pace(round);
            case UNCONTENDED -> round.add(1, () -> offerThenPoll(round));
            case ITERATE, FOR_EACH -> round.add(1, () -> traverse(round));
            case REMOVE -> round.add(1, () -> removeAndAdd(round));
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
                int index = (int) (count & (ITEM_COUNT - 1));
                if (throttled && index == 0) {
                    laps.acquire();
                }
                if (workload == Workload.BULK) {
                    Queues.putAll(blocking(), BATCHES.get(index / BATCH_SIZE));
                    count += BATCH_SIZE;
                } else {
                    send(ITEMS[index]);
                    count++;
                }
            }
            sent.newCell().add(count, sumOfFirst(count));
            if (producing.decrementAndGet() == 0) {
                send(END);
            }
            return count;
        }

        private long consume() throws InterruptedException {
            long count = 0;
            long sum = 0;
            for (long item = receive(); item != END; item = receive()) {
                count++;
                sum += accept(item);
            }
            return finish(count, sum);
        }

        private long drain() throws InterruptedException {
            List<Long> batch = new ArrayList<>(BATCH_SIZE);
            long count = 0;
            long sum = 0;
            while (true) {
                batch.clear();
                if (blocking().drainTo(batch, BATCH_SIZE) == 0) {
                    batch.add(blocking().take());
                }
                for (int i = 0; i < batch.size(); i++) {
                    long item = batch.get(i);
                    if (item == END) {
                        return finish(count, sum);
                    }
                    count++;
                    sum += accept(item);
                }
            }
        }

        private long accept(long item) {
            work.perform();
            if (throttled && item == 1) {
                laps.release();
            }
            return item;
        }

        private long finish(long count, long sum) throws InterruptedException {
            received.newCell().add(count, sum);
            if (consuming.decrementAndGet() > 0) {
                send(END);
            }
            return 0;
        }
    }

    @SuppressWarnings("ThreadPriorityCheck")
    private void send(Long item) throws InterruptedException {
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
    private long receive() throws InterruptedException {
        if (workload != Workload.OFFER_POLL && workload != Workload.TIMED) {
            return blocking().take();
        }
        while (true) {
            Long item = workload == Workload.TIMED ? blocking().poll(1, TimeUnit.SECONDS) : queue.poll();
            if (item != null) {
                return item;
            }
            Thread.yield();
        }
    }

    private void echo(Round round) {
        BlockingQueue<Long> requests = blocking();
        BlockingQueue<Long> replies = (BlockingQueue<Long>) queues.get();
        round.add(1, () -> {
            long count = 0;
            for (; !round.isOver(); count++) {
                Long item = item(count);
                requests.put(item);
                Driver.check("reply", item, replies.take());
            }
            requests.put(END);
            return count;
        });
        round.add(1, () -> {
            for (Long item = requests.take(); item != END; item = requests.take()) {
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
                send(due);
                cell.add(1, due);
            }
            send(END);
            return cell.count();
        });
        round.add(1, () -> {
            Tally.Cell cell = received.newCell();
            for (long due = receive(); due != END; due = receive()) {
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
            Long item = item(count);
            queue.add(item);
            Driver.check("item", item, queue.remove());
        }
        return count;
    }

    /** An operation is one element visited. */
    private long traverse(Round round) {
        int size = fill();
        long count = 0;
        for (; !round.isOver(); count += size) {
            long sum = workload == Workload.ITERATE ? sumByIterator() : sumByForEach();
            Driver.check("checksum of a traversal", sumOfFirst(size), sum);
        }
        queue.clear();
        return count;
    }

    private long sumByIterator() {
        long sum = 0;
        for (long item : queue) {
            sum += item;
        }
        return sum;
    }

    private long sumByForEach() {
        long[] sum = {0};
        queue.forEach(item -> sum[0] += item);
        return sum[0];
    }

    private long removeAndAdd(Round round) {
        int size = fill();
        SplittableRandom random = new SplittableRandom(0);
        long count = 0;
        for (; !round.isOver(); count++) {
            Long item = ITEMS[random.nextInt(size)];
            Driver.check("items removed", 1, queue.remove(item) ? 1 : 0);
            queue.add(item);
        }
        Driver.check("checksum after the removals", sumOfFirst(size), sumByIterator());
        queue.clear();
        return count;
    }

    private int fill() {
        int size = Math.min(row.capacity(), ITEM_COUNT);
        queue.addAll(List.of(ITEMS).subList(0, size));
        return size;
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

    private BlockingQueue<Long> blocking() {
        return (BlockingQueue<Long>) queue;
    }

    private static Long item(long position) {
        return ITEMS[(int) (position & (ITEM_COUNT - 1))];
    }

    /** Returns the sum of the first {@code count} items of the endlessly repeated {@link #ITEMS}. */
    private static long sumOfFirst(long count) {
        long rest = count % ITEM_COUNT;
        return count / ITEM_COUNT * (ITEM_COUNT * (ITEM_COUNT + 1L) / 2) + rest * (rest + 1) / 2;
    }
}
