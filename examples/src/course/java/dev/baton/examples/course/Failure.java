package dev.baton.examples.course;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why an answer does not pass.
 *
 * @param pauses where threads were held back to bring it about, in order
 * @param stacks where the threads were in the end
 * @param check the check that saw it, or null if the answer could not be tried
 */
record Failure(
        String problem,
        List<Place> pauses,
        List<Place> stacks,
        @Nullable Check check) {
    /** A thread's calls in the reader's code, innermost first. */
    record Place(String thread, List<StackTraceElement> frames) {}

    static Failure of(String problem) {
        return new Failure(problem, List.of(), List.of(), null);
    }

    static Failure unwritten(StackTraceElement frame) {
        String method = frame.getMethodName().replace("<init>", "The constructor");
        return of("%s is not written yet (%s:%d).".formatted(method, frame.getFileName(), frame.getLineNumber()));
    }

    static Failure seen(Check check, String problem, List<Place> pauses, List<Place> stacks) {
        List<Place> inAnswer =
                stacks.stream().filter(place -> !place.frames().isEmpty()).toList();
        return new Failure(problem, List.copyOf(pauses), inAnswer, check);
    }
}
