package dev.baton.examples.compare.driver;

import dev.baton.examples.compare.row.Row;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/**
 * The workload of event loops: messages go round a ring of loops, and an operation is one hop. No message can overtake
 * another, so each loop knows which one must come next.
 */
final class EventLoopDriver implements Driver {
    private final int messages;
    private final Loops loops;
    private final Executor[] ring;

    EventLoopDriver(Row row, Loops loops) {
        this.messages = row.size();
        this.loops = loops;
        this.ring = loops.executors().toArray(Executor[]::new);
    }

    @Override
    public void play(Round round) throws Exception {
        Tally hops = new Tally();
        Tally.Cell[] seen = Stream.generate(hops::newCell).limit(ring.length).toArray(Tally.Cell[]::new);
        CountDownLatch home = new CountDownLatch(messages);
        round.add(1, () -> {
            // From the first loop, so that all are on their way before any comes round again.
            ring[0].execute(() -> {
                for (int number = 0; number < messages; number++) {
                    new Message(round, seen, home, number).run();
                }
            });
            home.await();
            return hops.count();
        });
        round.play();
        for (Tally.Cell loop : seen) {
            Driver.check("messages that a loop passed on", seen[0].count(), loop.count());
        }
    }

    @Override
    public void close() {
        loops.stop().run();
    }

    private final class Message implements Runnable {
        private final Round round;
        private final Tally.Cell[] seen;
        private final CountDownLatch home;
        private final int number;
        private int position;

        Message(Round round, Tally.Cell[] seen, CountDownLatch home, int number) {
            this.round = round;
            this.seen = seen;
            this.home = home;
            this.number = number;
        }

        @Override
        public void run() {
            if (position == 0 && round.isOver()) {
                home.countDown();
                return;
            }
            // A cell's sum is the number of the message that its loop expects.
            Tally.Cell loop = seen[position];
            if (loop.sum() != number) {
                round.fail("a message came out of order");
            }
            loop.add(1, number == messages - 1 ? -number : 1);
            position = position == ring.length - 1 ? 0 : position + 1;
            ring[position].execute(this);
        }
    }
}
