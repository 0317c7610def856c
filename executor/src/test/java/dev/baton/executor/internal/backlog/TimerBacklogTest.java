package dev.baton.executor.internal.backlog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The wheels, the heap and the line against a sorted set, on a clock that the test moves. */
class TimerBacklogTest {
    private record Job(long deadline, int number, Timer timer) implements Runnable {
        @Override
        public void run() {}
    }

    private static final long HOUR = 3_600_000_000_000L;

    private final AtomicLong nanoTime = new AtomicLong();

    @ParameterizedTest
    @ValueSource(longs = {0, -1_000_000, Long.MAX_VALUE - 1_000_000, Long.MIN_VALUE})
    void givesOutExactlyWhatIsDueInOrderWhereverTheClockStarts(long origin) {
        for (int scale = 4; scale <= 52; scale += 4) {
            nanoTime.set(origin);
            compareWithASortedSet(new TimerBacklog(new TimerClock(nanoTime::get)), new Random(origin + scale), scale);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 20, 52})
    void soDoesThePlainHeap(int scale) {
        TimerBacklog backlog = new TimerBacklog(new TimerClock(nanoTime::get));
        backlog.orderByTasks();
        compareWithASortedSet(backlog, new Random(scale), scale);
    }

    @Test
    void peekingAndRemovingInTurnDoesNotSearchAgain() {
        TimerBacklog backlog = new TimerBacklog(new TimerClock(nanoTime::get));
        List<Job> jobs = IntStream.range(0, 1_000)
                .mapToObj(index -> add(backlog, HOUR + index))
                .toList();
        for (Job job : jobs) {
            assertThat(backlog.peek()).isSameAs(job);
            assertThat(jobs.get(jobs.size() - 1).timer.place).isEqualTo(Timer.IN_HEAP);
            assertThat(backlog.cancel(job.timer)).isTrue();
        }
    }

    @Test
    void timersCancelledAfterAPeekDoNotPileUpBehindTheFirst() {
        TimerBacklog backlog = new TimerBacklog(new TimerClock(nanoTime::get));
        Job first = add(backlog, HOUR);
        List<Job> others = IntStream.range(1, 1_000)
                .mapToObj(index -> add(backlog, HOUR + index))
                .toList();
        assertThat(backlog.peek()).isSameAs(first);
        others.forEach(job -> backlog.cancel(job.timer));
        assertThat(reachableFrom(first.timer)).isLessThanOrEqualTo(2);
        assertThat(backlog.drain()).containsExactly(first);
    }

    private static int reachableFrom(Timer timer) {
        return timer == null ? 0 : 1 + reachableFrom(timer.previous) + reachableFrom(timer.next);
    }

    private void compareWithASortedSet(TimerBacklog backlog, Random random, int scale) {
        TreeSet<Job> expected =
                new TreeSet<>(Comparator.comparingLong(Job::deadline).thenComparingInt(Job::number));
        List<Job> made = new ArrayList<>();
        long now = 0;
        for (int step = 0; step < 3_000; step++) {
            long span = random.nextLong(1L << random.nextInt(scale + 1));
            switch (random.nextInt(10)) {
                case 0, 1, 2, 3, 4 -> {
                    // A fixed rate that has fallen behind sets timers in the past.
                    boolean overdue = now > 1 && random.nextInt(10) == 0;
                    Timer timer = overdue ? backlog.timerAt(Math.max(now - span, 0)) : backlog.timerAfter(span);
                    Job job = new Job(timer.deadline, timer.stripe == Timer.IMMEDIATE ? step + 10_000 : step, timer);
                    assertThat(overdue || timer.deadline == now + span).isTrue();
                    backlog.add(timer, job);
                    expected.add(job);
                    made.add(job);
                }
                case 5 -> {
                    if (!made.isEmpty()) {
                        Job job = made.get(made.size() - 1 - random.nextInt(Math.min(made.size(), 30)));
                        assertThat(backlog.cancel(job.timer)).isEqualTo(expected.remove(job));
                    }
                }
                case 6 -> {
                    now += span;
                    nanoTime.addAndGet(span);
                    assertThat(backlog.size()).isEqualTo(expected.size());
                    // Seldom, since a peek takes timers out of the wheels.
                    if (random.nextInt(10) == 0) {
                        assertThat(backlog.peek()).isSameAs(expected.isEmpty() ? null : expected.first());
                    }
                }
                default -> {
                    boolean isDue = !expected.isEmpty() && expected.first().deadline <= now;
                    assertThat(backlog.pollReady()).isSameAs(isDue ? expected.pollFirst() : null);
                }
            }
        }
        assertThat(new HashSet<>(backlog.drain()).equals(new HashSet<>(expected)))
                .isTrue();
        assertThat(backlog.isEmpty()).isTrue();
        assertThat(made).allMatch(job -> job.timer.job == null && job.timer.next == null && job.timer.previous == null);
    }

    @Test
    void aDelayThatOverflowsNeverComes() {
        TimerBacklog backlog = new TimerBacklog(new TimerClock(nanoTime::get));
        nanoTime.set(5);
        Job last = add(backlog, Long.MAX_VALUE - 6);
        Job never = add(backlog, Long.MAX_VALUE);
        nanoTime.set(Long.MAX_VALUE - 2);
        assertThat(backlog.pollReady()).isNull();
        nanoTime.set(Long.MAX_VALUE - 1);
        assertThat(backlog.pollReady()).isSameAs(last);
        assertThat(backlog.pollReady()).isNull();
        assertThat(backlog.drain()).containsExactly(never);
    }

    private static Job add(TimerBacklog backlog, long delay) {
        Timer timer = backlog.timerAfter(delay);
        Job job = new Job(timer.deadline, 0, timer);
        backlog.add(timer, job);
        return job;
    }
}
