package dev.baton.examples.lesson;

import dev.baton.examples.lab.Actor;
import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Lab;
import dev.baton.examples.lab.Watch;
import java.util.ArrayList;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Semaphore;

final class TwoLocksLesson {
    static final Experiment LESSON = new Experiment(
            "two-locks",
            "Why two locks, and what makes one side's writes visible to the other?",
            TwoLocksLesson::run,
            """
            With a lock for each end, a producer and a consumer do not wait for each other. The JDK's array queue has
            one lock; its linked queue and both of Baton's have two. Two locks order nothing between the sides, so
            a counter does: the producer stores the element and then writes the counter, and the consumer reads the
            counter and then loads the element. Whatever was written before put is therefore visible after take.
            """);

    private static final int PARCELS = 50_000;

    private TwoLocksLesson() {}

    private static void run(Lab lab) throws Exception {
        lab.observe(
                "A consumer stalls inside drainTo, holding its lock. A producer's put on the linked queue",
                putBesideStalledConsumer(lab.implementation().linkedQueue(8)));
        lab.observe(
                "The same on the array queue",
                putBesideStalledConsumer(lab.implementation().arrayQueue(8)));
        lab.observe(
                "Of " + PARCELS + " parcels filled by plain writes before put, those that were intact after take",
                intactParcels(lab.implementation().linkedQueue(64)));
    }

    private static String putBesideStalledConsumer(BlockingQueue<String> queue) throws Exception {
        StallingList sink = new StallingList();
        queue.put("first");
        Actor consumer = Actor.start("consumer", () -> queue.drainTo(sink, 1));
        Watch.untilParkedIn(consumer.thread(), "drainTo");

        Actor producer = Actor.start("producer", () -> queue.put("second"));
        Watch.until("put returns or parks", () -> producer.isDone() || Watch.isParkedIn(producer.thread(), "put"));
        String outcome = producer.isDone() ? "goes through" : "waits for the consumer";

        sink.resume.release();
        consumer.join();
        producer.join();
        return outcome;
    }

    private static int intactParcels(BlockingQueue<int[]> queue) throws Exception {
        Actor producer = Actor.start("producer", () -> {
            for (int number = 1; number <= PARCELS; number++) {
                queue.put(new int[] {number});
            }
        });
        int intact = 0;
        for (int number = 1; number <= PARCELS; number++) {
            if (queue.take()[0] == number) {
                intact++;
            }
        }
        producer.join();
        return intact;
    }

    /** A way to stop a consumer while it is inside the queue. */
    @SuppressWarnings("serial") // Never serialized.
    private static final class StallingList extends ArrayList<String> {
        final Semaphore resume = new Semaphore(0);

        @Override
        public boolean add(String element) {
            resume.acquireUninterruptibly();
            return super.add(element);
        }
    }
}
