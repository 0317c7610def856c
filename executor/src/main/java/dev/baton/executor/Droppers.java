package dev.baton.executor;

import java.util.concurrent.ConcurrentHashMap;

/**
 * The threads, other than workers, that have taken tasks out of the backlog and not yet counted and cancelled them. The
 * pool must not terminate meanwhile. They are watchdogs: one, or more if a user's code holds up a predecessor.
 */
final class Droppers {
    private final ConcurrentHashMap<Thread, Boolean> threads = new ConcurrentHashMap<>(1);

    void runAsOne(Runnable withdrawAndDrop) {
        threads.put(Thread.currentThread(), true);
        try {
            withdrawAndDrop.run();
        } finally {
            threads.remove(Thread.currentThread());
        }
    }

    /** By iterating, which finds a thread that stays throughout. The size may miss it while others come and go. */
    boolean exist() {
        return threads.keys().hasMoreElements();
    }

    boolean includeCaller() {
        return threads.containsKey(Thread.currentThread());
    }
}
