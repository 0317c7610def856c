package dev.baton.examples.course;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ExecutionException;

/**
 * One thing that an answer must do, however its threads interleave.
 *
 * @param promise what a right answer does
 * @param hint what to think about if it does not
 * @param pauses the most threads that are held back in one run
 */
record Check(String promise, String hint, int pauses, Scenario scenario) {
    /** Bounds the time taken by an answer with very many points, such as one that spins before it parks. */
    private static final int MAXIMUM_RUNS = 3_000;

    interface Scenario {
        void run(Simulation simulation) throws Exception;
    }

    /** A check that is tried with a pause at each point. */
    static Check of(String promise, String hint, Scenario scenario) {
        return new Check(promise, hint, 1, scenario);
    }

    /** A check that is also tried with a pause at each pair of points. */
    static Check race(String promise, String hint, Scenario scenario) {
        return new Check(promise, hint, 2, scenario);
    }

    /** Tries the schedules with the fewest pauses first, so that a failure comes with its simplest explanation. */
    Optional<Failure> run(Answer answer) throws InterruptedException, ExecutionException {
        Queue<List<Integer>> schedules = new ArrayDeque<>();
        schedules.add(List.of());
        for (int run = 0; run < MAXIMUM_RUNS && !schedules.isEmpty(); run++) {
            List<Integer> schedule = schedules.remove();
            Simulation simulation = new Simulation(this, answer, schedule);
            Optional<Failure> failure = simulation.run();
            if (failure.isPresent()) {
                return failure;
            }
            int first = schedule.isEmpty() ? 0 : schedule.get(schedule.size() - 1) + 1;
            for (int point = first; schedule.size() < pauses && point < simulation.points(); point++) {
                List<Integer> longer = new ArrayList<>(schedule);
                longer.add(point);
                schedules.add(longer);
            }
        }
        return Optional.empty();
    }
}
