package dev.baton.executor.contract;

import java.util.concurrent.Callable;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** The futures that the contract runs on, with their protected methods opened up. */
enum FutureImplementation {
    JDK,
    BATON;

    interface Task extends RunnableFuture<Object> {
        void set(Object value);

        void setException(Throwable failure);

        boolean runAndReset();

        int doneCalls();
    }

    Task task(Callable<Object> callable) {
        return this == JDK ? new JdkTask(callable) : new BatonTask(callable);
    }

    Task task(Runnable runnable, Object result) {
        return this == JDK ? new JdkTask(runnable, result) : new BatonTask(runnable, result);
    }

    private static final class JdkTask extends java.util.concurrent.FutureTask<Object> implements Task {
        private final AtomicInteger doneCalls = new AtomicInteger();

        JdkTask(Callable<Object> callable) {
            super(callable);
        }

        JdkTask(Runnable runnable, Object result) {
            super(runnable, result);
        }

        @Override
        public void set(Object value) {
            super.set(value);
        }

        @Override
        public void setException(Throwable failure) {
            super.setException(failure);
        }

        @Override
        public boolean runAndReset() {
            return super.runAndReset();
        }

        @Override
        protected void done() {
            doneCalls.incrementAndGet();
        }

        @Override
        public int doneCalls() {
            return doneCalls.get();
        }
    }

    private static final class BatonTask extends dev.baton.executor.FutureTask<Object> implements Task {
        private final AtomicInteger doneCalls = new AtomicInteger();

        BatonTask(Callable<Object> callable) {
            super(callable);
        }

        BatonTask(Runnable runnable, Object result) {
            super(runnable, result);
        }

        @Override
        public void set(Object value) {
            super.set(value);
        }

        @Override
        public void setException(Throwable failure) {
            super.setException(failure);
        }

        @Override
        public boolean runAndReset() {
            return super.runAndReset();
        }

        @Override
        protected void done() {
            doneCalls.incrementAndGet();
        }

        @Override
        public int doneCalls() {
            return doneCalls.get();
        }
    }
}
