package dev.baton.spring;

import dev.baton.executor.Labelled;
import org.springframework.scheduling.support.DelegatingErrorHandlingRunnable;

/** Spring's scheduler hides each task in a wrapper, whose text is all that tells a {@code @Scheduled} method's name. */
record NamedTask(Runnable wrapper) implements Runnable, Labelled {
    static Runnable of(Runnable task) {
        return task instanceof DelegatingErrorHandlingRunnable ? new NamedTask(task) : task;
    }

    @Override
    public void run() {
        wrapper.run();
    }

    @Override
    public String label() {
        return wrapper.toString().replace("DelegatingErrorHandlingRunnable for ", "");
    }
}
