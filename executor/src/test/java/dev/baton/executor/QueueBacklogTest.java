package dev.baton.executor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.queues.LinkedBlockingQueue;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The pool takes back the very task that it means, whatever the tasks' {@code equals} says. */
@SuppressWarnings("serial")
class QueueBacklogTest {
    /** All twins are equal. */
    private record Twin() implements Runnable {
        @Override
        public void run() {}
    }

    private record Numbered(int number) implements Runnable {
        @Override
        public void run() {}
    }

    @Test
    void aWithdrawalLeavesAnEqualTask() {
        LinkedBlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
        Backlog backlog = new QueueBacklog(queue);
        Runnable accepted = new Twin();
        Runnable rejected = new Twin();
        backlog.offer(accepted);
        backlog.offer(rejected);
        assertThat(backlog.withdraw(rejected)).isTrue();
        assertThat(queue).singleElement().isSameAs(accepted);
    }

    @Test
    void aSubclassFindsTheWithdrawnTaskInItsOwnSet() {
        Set<Object> queued = new HashSet<>();
        Backlog backlog = new QueueBacklog(new LinkedBlockingQueue<>() {
            @Override
            public boolean offer(Runnable task) {
                return queued.add(task) && super.offer(task);
            }

            @Override
            public boolean remove(Object task) {
                return queued.remove(task) && super.remove(task);
            }
        });
        Runnable task = new Numbered(7);
        backlog.offer(task);
        assertThat(backlog.withdraw(task)).isTrue();
        assertThat(queued).isEmpty();
    }

    @Test
    void aDrainDoesNotTakeAnEqualTaskForOneThatWasWithdrawn() {
        Runnable early = new Twin();
        Runnable late = new Twin();
        // Plays two submitters who race shutdownNow.
        LinkedBlockingQueue<Runnable> queue = new LinkedBlockingQueue<>() {
            @Override
            public int drainTo(Collection<? super Runnable> sink) {
                int drained = super.drainTo(sink);
                add(early);
                return drained;
            }

            @Override
            public <T> T[] toArray(T[] array) {
                T[] snapshot = super.toArray(array);
                clear();
                add(late);
                return snapshot;
            }
        };
        assertThat(new QueueBacklog(queue).drain()).isEmpty();
        assertThat(queue.peek()).isSameAs(late);
    }
}
