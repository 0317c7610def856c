package dev.baton.examples.lesson;

import dev.baton.examples.lab.Actor;
import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Lab;
import java.util.Locale;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;

final class HandOffLesson {
    static final Experiment LESSON = new Experiment(
            "hand-off",
            "Where does Baton depart from the JDK's design, and what does it gain?",
            HandOffLesson::run,
            """
            In a stream, the JDK's linked queue allocates a node per element and both sides update one count; Baton's
            stores elements in chunks and gives each side its own counter. In a round trip, the JDK parks at once;
            Baton spins briefly first, while that has been paying off and there is a second CPU. These are single short
            runs on this machine as it is now. The compare command measures properly.
            """);

    private static final long RUN_NANOS = TimeUnit.MILLISECONDS.toNanos(150);
    private static final int BATCH = 100;

    private HandOffLesson() {}

    private static void run(Lab lab) throws Exception {
        // The first pass lets the JIT compile the code, and the second overwrites its observations.
        for (int pass = 0; pass < 2; pass++) {
            lab.observe("A stream from one thread to another, per element", measure(lab, false));
            lab.observe("A round trip between two threads", measure(lab, true));
        }
    }

    private static String measure(Lab lab, boolean roundTrip) throws Exception {
        BlockingQueue<Boolean> requests = lab.implementation().linkedQueue(1024);
        BlockingQueue<Boolean> replies = lab.implementation().linkedQueue(1024);
        Actor receiver = Actor.start("receiver", () -> {
            while (requests.take()) {
                if (roundTrip) {
                    replies.put(true);
                }
            }
        });

        long start = System.nanoTime();
        long sent = 0;
        do {
            for (int element = 0; element < BATCH; element++) {
                requests.put(true);
                if (roundTrip) {
                    replies.take();
                }
            }
            sent += BATCH;
        } while (System.nanoTime() - start < RUN_NANOS);
        requests.put(false);
        receiver.join();
        return String.format(Locale.ROOT, "%,d ns", (System.nanoTime() - start) / sent);
    }
}
