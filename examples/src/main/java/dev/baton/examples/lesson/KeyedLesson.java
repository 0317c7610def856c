package dev.baton.examples.lesson;

import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Lab;
import dev.baton.examples.lab.Pool;
import dev.baton.executor.KeyedExecutor;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;

final class KeyedLesson {
    static final Experiment LESSON =
            new Experiment("keyed", "How do tasks stay in order for each key on a shared pool?", KeyedLesson::run, """
            A pool starts tasks in order, but on different threads, so a later one can finish first. Giving each key a
            fixed thread restores the order, and makes a key wait for whichever keys share its thread. A KeyedExecutor
            keeps a lane of tasks for each key that has work, and the pool runs lanes, each on one thread at a time. A
            lane goes when it is empty. It works over any executor, so both runs use it.
            """);

    private KeyedLesson() {}

    private static void run(Lab lab) throws Exception {
        onAPlainPool(lab);
        onAThreadForEachHash(lab);
        inLanes(lab);
    }

    private static void onAPlainPool(Lab lab) throws Exception {
        Pool pool = lab.fixedPool(2);
        List<String> alice = new CopyOnWriteArrayList<>();
        pool.executor().execute(() -> slowly(pool, alice, "deposit"));
        pool.executor().submit(() -> alice.add("withdrawal")).get();
        pool.finish();
        lab.observe("Alice makes a slow deposit and then a withdrawal. On a pool of two, the order is", alice);
    }

    private static void onAThreadForEachHash(Lab lab) throws Exception {
        List<Pool> threads = List.of(lab.fixedPool(1), lab.fixedPool(1));
        Pool alices = threads.get(Math.floorMod("alice".hashCode(), threads.size()));
        Pool daves = threads.get(Math.floorMod("dave".hashCode(), threads.size()));
        CountDownLatch started = new CountDownLatch(1);
        alices.executor().execute(() -> {
            started.countDown();
            alices.hold();
        });
        Future<?> dave = daves.executor().submit(() -> {});
        started.await();
        lab.observe(
                "With two threads chosen by hash code, Dave's task",
                (dave.isDone() ? "has run" : "waits")
                        + (alices == daves ? " on Alice's thread" : " on the other thread"));
    }

    private static void inLanes(Lab lab) throws Exception {
        Pool pool = lab.fixedPool(2);
        KeyedExecutor<String> keyed = KeyedExecutor.on(pool.executor());
        List<String> alice = new CopyOnWriteArrayList<>();
        keyed.execute("alice", () -> slowly(pool, alice, "deposit"));
        keyed.execute("alice", () -> alice.add("withdrawal"));
        lab.observe(
                "In lanes on a pool of two, while Alice's deposit is held up, Dave's task",
                keyed.submit("dave", () -> "runs").get());
        pool.finish();
        lab.observe("Alice's order is", alice);
        lab.observe("Lanes left in memory", keyed.stats().keys());
    }

    private static void slowly(Pool pool, List<String> account, String entry) {
        pool.hold();
        account.add(entry);
    }
}
