package dev.baton.executor;

import java.lang.ref.WeakReference;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;

/** Makes threads called {@code name-1}, {@code name-2} and so on, which inherit nothing from whoever submitted. */
final class NamedThreadFactory implements ThreadFactory {
    private final String name;
    private final boolean daemons;
    private final ThreadGroup group = Thread.currentThread().getThreadGroup();
    private final AtomicLong made = new AtomicLong();

    /** That of the thread that built the pool. Weak, or a terminated pool would keep its application loaded. */
    private final WeakReference<ClassLoader> loader =
            new WeakReference<>(Thread.currentThread().getContextClassLoader());

    NamedThreadFactory(String name, boolean daemons) {
        this.name = name;
        this.daemons = daemons;
    }

    @Override
    @SuppressWarnings("ThreadPriorityCheck") // Only undoes the inheritance of the submitter's priority.
    public Thread newThread(Runnable worker) {
        Thread thread = new Thread(group, worker, name + "-" + made.incrementAndGet(), 0, false);
        thread.setDaemon(daemons);
        thread.setPriority(Thread.NORM_PRIORITY);
        thread.setContextClassLoader(loader.get());
        return thread;
    }
}
