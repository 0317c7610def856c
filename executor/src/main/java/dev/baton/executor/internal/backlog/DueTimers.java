package dev.baton.executor.internal.backlog;

import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The timers that have left the wheels because their tick has come, in exact order. Needs the backlog's lock. */
final class DueTimers {
    /** A removed timer stays here without its job until it reaches the top, which is soon. */
    private final PriorityQueue<Timer> heap = new PriorityQueue<>();

    private int size;

    void add(Timer timer) {
        heap.add(timer);
        timer.place = Timer.IN_HEAP;
        size++;
    }

    @Nullable
    Timer first() {
        Timer first = heap.peek();
        while (first != null && first.place != Timer.IN_HEAP) {
            heap.remove();
            first = heap.peek();
        }
        return first;
    }

    void remove(Timer timer) {
        timer.place = Timer.NOWHERE;
        size--;
    }

    void forEach(Consumer<Timer> action) {
        heap.stream().filter(timer -> timer.place == Timer.IN_HEAP).forEach(action);
    }

    int size() {
        return size;
    }
}
