package dev.baton.executor.soak;

/** What a task throws on purpose. */
final class PlannedFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    PlannedFailure() {
        super("planned", null, false, false);
    }
}
