package dev.baton.spring;

import dev.baton.executor.Labelled;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** The JDK's future with a name. Code written for Spring's executor, a rejection handler say, may test for that class. */
final class JdkTask<T extends @Nullable Object> extends FutureTask<T> implements Labelled {
    private final Labelled name;

    JdkTask(Submission<T> submission) {
        super(submission.body());
        name = submission.name();
    }

    @Override
    public String label() {
        return name.label();
    }
}
