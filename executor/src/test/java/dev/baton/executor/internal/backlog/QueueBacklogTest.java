package dev.baton.executor.internal.backlog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.queues.LinkedBlockingQueue;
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
        Backlog backlog = new QueueBacklog(queue, false);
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
        Backlog backlog = new QueueBacklog(
                new LinkedBlockingQueue<>() {
                    @Override
                    public boolean offer(Runnable task) {
                        return queued.add(task) && super.offer(task);
                    }

                    @Override
                    public boolean remove(Object task) {
                        return queued.remove(task) && super.remove(task);
                    }
                },
                false);
        Runnable task = new Numbered(7);
        backlog.offer(task);
        assertThat(backlog.withdraw(task)).isTrue();
        assertThat(queued).isEmpty();
    }

    @Test
    void aSubclassGivesUpTheVeryEnvelopeThatIsWithdrawn() {
        LinkedBlockingQueue<Runnable> queue = new LinkedBlockingQueue<>() {};
        Backlog backlog = new QueueBacklog(queue, true);
        Runnable task = new Twin();
        Runnable accepted = Envelope.orderedAs(task, task, 1);
        Runnable rejected = Envelope.orderedAs(task, task, 2);
        backlog.offer(accepted);
        backlog.offer(rejected);
        assertThat(backlog.withdraw(rejected)).isTrue();
        assertThat(queue).singleElement().isSameAs(accepted);
    }

    @Test
    void aDrainOfTheBuildersQueueGivesTasks() {
        Backlog backlog = new EnvelopeBacklog(2);
        Runnable task = new Twin();
        backlog.offer(new Envelope(task, task, 1));
        assertThat(backlog.drain()).singleElement().isSameAs(task);
        assertThat(backlog.isEmpty()).isTrue();
    }
}
