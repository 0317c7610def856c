package dev.baton.examples.course;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;

/**
 * A classic mistake, as an edit of a solution.
 *
 * @param step the step that must catch it
 * @param message part of what the reader is then told
 * @param edits pairs of the solution's text and its replacement, in which a space stands for any white space
 */
record Mistake(int step, String name, String message, List<String> edits) {
    static final List<Mistake> ALL = List.of(
            of(1, "if for while", "spurious wake-up let the waiter through", "while (!open)", "if (!open)"),
            of(
                    1,
                    "looking before registering",
                    "Lost wake-up: the gate is open",
                    "waiter = Thread.currentThread(); while (!open) {",
                    "while (!open) { waiter = Thread.currentThread();"),
            of(1, "spinning", "Busy loop", "LockSupport.park();", ""),
            of(
                    2,
                    "parking without trying again",
                    "Lost wake-up: the lock is free",
                    "while (!tryLock()) {",
                    "do {",
                    "Thread.interrupted(); }",
                    "Thread.interrupted(); } while (!tryLock());"),
            of(
                    2,
                    "check, then act",
                    "Two threads are inside",
                    "owner.compareAndSet(null, me)) {",
                    "owner.get() == null) { owner.set(me);"),
            of(
                    2,
                    "writing after the release",
                    "unlock changed holds",
                    "owner.set(null);",
                    "owner.set(null); holds = 0;"),
            of(2, "a swallowed interrupt", "swallowed the interrupt", "me.interrupt();", ""),
            of(
                    3,
                    "unlocking before joining the waiters",
                    "Lost wake-up: the signal came and went",
                    "waiters.add(me);",
                    "",
                    "if (timed) {",
                    "waiters.add(me); if (timed) {"),
            of(3, "releasing one hold", "with the lock still held", "lock.holdCount()", "1"),
            of(3, "throwing after a signal", "Lost signal", "!signalled &&", ""),
            of(
                    4,
                    "if for while",
                    "took from an empty queue",
                    "while (elements.isEmpty()) { notEmpty.await();",
                    "if (elements.isEmpty()) { notEmpty.await();"),
            of(
                    4,
                    "starting the time-out again",
                    "poll is still waiting",
                    "nanos = notEmpty",
                    "long left = notEmpty",
                    "awaitNanos(nanos);",
                    "awaitNanos(nanos); if (left <= 0) nanos = 0;"),
            of(5, "if for while", "added to a full queue", "while (count.get() == slots", "if (count.get() == slots"),
            of(5, "no cascade", "the second consumer is parked", "if (before > 1)", "if (false)"),
            of(
                    5,
                    "nested locks",
                    "Deadlock",
                    "if (before + 1 <",
                    "if (before == 0) signal(takeLock, notEmpty); if (before + 1 <",
                    "if (before > 1)",
                    "if (before == slots.length) signal(putLock, notFull); if (before > 1)"),
            of(6, "an uncaught exception", "ended the only worker", "report(failure);", "throw failure;"),
            of(
                    7,
                    "growing before queueing",
                    "grew past its core size",
                    "addWorker(task, core)",
                    "addWorker(task, maximum)"),
            of(7, "no recheck of the count", "no worker to take it", "addWorker(null, 1); // In", "// In"),
            of(
                    7,
                    "check, then increment",
                    "both added it",
                    "!ctl.compareAndSet(control, control + 1)",
                    "ctl.incrementAndGet() < 0"),
            of(
                    8,
                    "check, then decrement",
                    "fell below its core size",
                    "ctl.compareAndSet(control, control - 1)",
                    "ctl.decrementAndGet() >= 0"),
            of(8, "no last look at the queue", "Stranded task", "if (!queue.isEmpty()) {", "if (false) {"),
            of(
                    9,
                    "overwriting the count",
                    "lost count of a worker",
                    "ctl.updateAndGet(control ->",
                    "int control = ctl.get(); ctl.set("),
            of(9, "no recheck of the state", "Missing recheck", "&& queue.remove(task)", "&& false"),
            of(9, "no tryTerminate after remove", "the pool never terminates", "tryTerminate(); throw", "throw"),
            of(10, "a reentrant worker lock", "Reentrant worker lock", "worker.lock.holdCount() == 0 &&", ""),
            of(10, "a late interrupt", "reached the task that it took", "Thread.interrupted();", ""),
            of(11, "signal for signalAll", "a waiter is still parked", "signalAll", "signal"),
            of(
                    11,
                    "catching only exceptions",
                    "threw, and the waiter is parked",
                    "catch (Throwable",
                    "catch (Exception"),
            of(11, "running twice", "ran 2 times", "state = State.RUNNING;", ""));

    private static Mistake of(int step, String name, String message, String... edits) {
        return new Mistake(step, name, message, List.of(edits));
    }

    String applyTo(String solution) {
        String source = solution;
        for (int edit = 0; edit < edits.size(); edit += 2) {
            String pattern = Pattern.quote(edits.get(edit)).replace(" ", "\\E\\s+\\Q");
            assertThat(source).containsPattern(pattern);
            source = source.replaceFirst(pattern, edits.get(edit + 1));
        }
        return source;
    }

    @Override
    public String toString() {
        return "step " + step + ": " + name;
    }
}
