package dev.baton.examples.lesson;

import dev.baton.examples.lab.Actor;
import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Lab;
import dev.baton.examples.lab.Watch;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;

final class FairnessLesson {
    static final Experiment LESSON = new Experiment("fairness", "What does fairness cost?", FairnessLesson::run, """
            A barging lock goes to whoever asks while it is free, usually the thread that has just released it and
            is still running. A fair lock goes to the head of the queue, and stays idle until that thread is on a
            CPU. It pays for a change of thread whenever anyone is waiting, and in return serves them in order. (On a
            busy machine the rivals are often off the CPU and not waiting at all, which narrows the gap.)
            """);

    private static final int THREADS = 4;
    private static final long MILLIS = 200;

    // Guarded by the lock under test.
    private long acquisitions;
    private long changesOfOwner;
    private int lastOwner;

    private FairnessLesson() {}

    private static void run(Lab lab) throws Exception {
        // The first two runs let the JIT compile the code, and the next two overwrite their observations.
        for (boolean fair : List.of(false, true, false, true)) {
            lab.observe(
                    THREADS + " threads compete for a " + (fair ? "fair" : "barging") + " lock for " + MILLIS + " ms",
                    new FairnessLesson().compete(lab.implementation().lock(fair)));
        }
    }

    private String compete(Lock lock) throws Exception {
        AtomicBoolean stop = new AtomicBoolean();
        List<Actor> rivals = new ArrayList<>();
        lock.lock();
        try {
            for (int number = 1; number <= THREADS; number++) {
                int owner = number;
                Actor rival = Actor.start("rival-" + number, () -> {
                    do {
                        acquireOnce(lock, owner);
                    } while (!stop.get());
                });
                Watch.untilParkedIn(rival.thread(), "lock");
                rivals.add(rival);
            }
        } finally {
            lock.unlock();
        }
        Thread.sleep(MILLIS);
        stop.set(true);
        for (Actor rival : rivals) {
            rival.join();
        }
        return String.format(Locale.ROOT, "%,d acquisitions, %,d changes of owner", acquisitions, changesOfOwner);
    }

    private void acquireOnce(Lock lock, int owner) {
        lock.lock();
        try {
            acquisitions++;
            if (lastOwner != owner) {
                lastOwner = owner;
                changesOfOwner++;
            }
        } finally {
            lock.unlock();
        }
    }
}
