package dev.baton.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionResult;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.kotlinx.lincheck.util.ExceptionResult;
import org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.verifier.Verifier;

/**
 * Sets Lincheck up so that it sees a lost wake-up.
 *
 * <p>By default it lets {@code park} return spuriously, and so passes a lock that never unparks anybody. Inside a muted
 * class {@code park} really blocks. A spin before parking would hide the bug again; on one CPU Baton does not spin, so
 * Surefire runs tests tagged {@code lincheck} with {@code -XX:ActiveProcessorCount=1}.
 */
public final class ModelChecking {
    private ModelChecking() {}

    /** Options for random scenarios over a class's {@code @Operation} methods. The caller sets their size and number. */
    public static ModelCheckingOptions options() {
        assertThat(Runtime.getRuntime().availableProcessors())
                .as("processors: run with -XX:ActiveProcessorCount=1")
                .isOne();
        return new ModelCheckingOptions()
                .addGuarantee(ManagedStrategyGuaranteeKt.forClasses("dev.baton.sync.internal.Parker")
                        .allMethods()
                        .mute$lincheck())
                // It touches nothing shared, and its recursion would pass for a livelock.
                .addGuarantee(ManagedStrategyGuaranteeKt.forClasses("dev.baton.sync.internal.StackGuard")
                        .allMethods()
                        .ignore())
                // So would its loop over slots that are nearly all missing.
                .addGuarantee(ManagedStrategyGuaranteeKt.forClasses("dev.baton.sync.ReaderSlot")
                        .methods("publishedHolds")
                        .treatAsAtomic())
                .minimizeFailedScenario(false);
    }

    /**
     * Explores interleavings of the named public, parameterless methods of {@code subject}, each on a thread of its
     * own, and fails on a hang. They may block on each other, so no sequential run can judge their results: they check
     * themselves, and this fails if one throws.
     */
    public static void explore(Class<?> subject, int interleavings, String... methodPerThread) {
        List<List<Actor>> threads = Arrays.stream(methodPerThread)
                .map(name -> List.of(new Actor(method(subject, name), List.of())))
                .toList();
        options()
                .iterations(0)
                .invocationsPerIteration(interleavings)
                .addCustomScenario(new ExecutionScenario(List.of(), threads, List.of(), null))
                .verifier(NothingThrown.class)
                .check(subject);
    }

    private static Method method(Class<?> subject, String name) {
        try {
            return subject.getMethod(name);
        } catch (NoSuchMethodException missing) {
            throw new IllegalArgumentException(missing);
        }
    }

    /** Accepts any run in which no thread threw. */
    public static final class NothingThrown implements Verifier {
        /** Lincheck calls this constructor by reflection. */
        public NothingThrown(Class<?> sequentialSpecification) {}

        @Override
        public boolean verifyResults(ExecutionScenario scenario, ExecutionResult results) {
            return results.getParallelResultsWithClock().stream()
                    .flatMap(List::stream)
                    .noneMatch(outcome -> outcome.getResult() instanceof ExceptionResult);
        }
    }
}
