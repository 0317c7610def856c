package dev.baton.examples.course;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;

/**
 * A step of the course.
 *
 * @param page its explanation, under {@code docs/course}
 * @param className what the reader writes
 * @param hint how to begin
 */
record Step(int number, String title, String page, String className, String hint, List<Check> checks) {
    String fileName() {
        return className + ".java";
    }

    /** Returns the first thing that is wrong with this step's class. */
    Optional<Failure> check(Map<String, byte[]> classes) throws InterruptedException, ExecutionException {
        Answer answer = new Answer(classes, className);
        if (!answer.offLimits().isEmpty()) {
            return Optional.of(Failure.of(fileName() + " uses " + String.join(", ", answer.offLimits())
                    + ". Here a thread waits only by park or by your own classes, and comes from the given factory."));
        }
        for (Check check : checks) {
            Optional<Failure> failure = check.run(answer);
            if (failure.isPresent()) {
                return failure;
            }
        }
        return Optional.empty();
    }
}
