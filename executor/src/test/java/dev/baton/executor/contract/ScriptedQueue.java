package dev.baton.executor.contract;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A queue that does, at a chosen moment and once, what another thread could have done just then. */
@SuppressWarnings("serial")
final class ScriptedQueue extends LinkedBlockingQueue<Runnable> {
    enum Moment {
        BEFORE_OFFER,
        AFTER_OFFER,
        AFTER_TAKE,
        AFTER_TIME_OUT,
        AFTER_FOUND_EMPTY
    }

    private final Map<Moment, Runnable> script = new ConcurrentHashMap<>();

    void at(Moment moment, Runnable action) {
        script.put(moment, action);
    }

    private void reach(Moment moment) {
        Optional.ofNullable(script.remove(moment)).ifPresent(Runnable::run);
    }

    @Override
    public boolean offer(Runnable task) {
        reach(Moment.BEFORE_OFFER);
        boolean added = super.offer(task);
        reach(Moment.AFTER_OFFER);
        return added;
    }

    @Override
    public Runnable take() throws InterruptedException {
        Runnable task = super.take();
        reach(Moment.AFTER_TAKE);
        return task;
    }

    @Override
    public Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
        Runnable task = super.poll(timeout, unit);
        reach(task == null ? Moment.AFTER_TIME_OUT : Moment.AFTER_TAKE);
        return task;
    }

    @Override
    public boolean isEmpty() {
        boolean empty = super.isEmpty();
        if (empty) {
            reach(Moment.AFTER_FOUND_EMPTY);
        }
        return empty;
    }
}
