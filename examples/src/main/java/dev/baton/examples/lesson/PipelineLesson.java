package dev.baton.examples.lesson;

import dev.baton.examples.lab.Actor;
import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Lab;
import dev.baton.examples.lab.Watch;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;

final class PipelineLesson {
    static final Experiment LESSON =
            new Experiment("pipeline", "How do I use the queues alone, in a pipeline?", PipelineLesson::run, """
            Bounded queues carry back-pressure upstream: when the last stage stalls, each earlier one fills its queue
            and parks in put, so memory stays bounded. Here that is two queues of 4, and one number in the squarer's
            hands. A queue has no close, so the source sends an end marker and every stage passes it on.
            """);

    private static final int LAST = 1_000;
    private static final int END = -1;

    private PipelineLesson() {}

    private static void run(Lab lab) throws Exception {
        BlockingQueue<Integer> numbers = lab.implementation().arrayQueue(4);
        BlockingQueue<Integer> squares = lab.implementation().linkedQueue(4);
        AtomicInteger sent = new AtomicInteger();

        Actor source = Actor.start("source", () -> {
            for (int number = 1; number <= LAST; number++) {
                numbers.put(number);
                sent.incrementAndGet();
            }
            numbers.put(END);
        });
        Actor squarer = Actor.start("squarer", () -> {
            for (int number = numbers.take(); number != END; number = numbers.take()) {
                squares.put(number * number);
            }
            squares.put(END);
        });

        untilBlockedByFullQueue(squarer.thread(), squares);
        untilBlockedByFullQueue(source.thread(), numbers);
        lab.observe("source > queue > squarer > queue > sink. The sink is late; the source parks after sending", sent);
        lab.observe("What the queues hold", numbers + " and " + squares);

        long sum = 0;
        for (int square = squares.take(); square != END; square = squares.take()) {
            sum += square;
        }
        source.join();
        squarer.join();
        lab.observe("The sink starts. The sum of the squares of 1 to " + LAST, sum);
    }

    private static void untilBlockedByFullQueue(Thread stage, BlockingQueue<Integer> output) {
        Watch.until(stage.getName() + " fills its queue", () -> output.remainingCapacity() == 0);
        Watch.untilAwaitingIn(stage, "put");
    }
}
