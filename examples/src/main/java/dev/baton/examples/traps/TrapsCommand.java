package dev.baton.examples.traps;

import dev.baton.examples.lab.Experiment;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Springs each trap on both pools. */
@Command(
        name = "traps",
        description = "Runs seven well-known traps on the JDK's pool and on Baton's, and prints what happened.")
public final class TrapsCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    private CommandSpec spec;

    @Option(
            names = "--overload-time",
            paramLabel = "MS",
            description = "How long trap 7 overloads each pool, from 100 to 60000 (default: ${DEFAULT-VALUE}).")
    int overloadMillis = 3000;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help and exit.")
    boolean help;

    @Override
    public Integer call() throws Exception {
        if (overloadMillis < 100 || overloadMillis > 60_000) {
            throw new ParameterException(
                    spec.commandLine(), "--overload-time must be from 100 to 60000 ms, but is " + overloadMillis);
        }
        for (Experiment trap : Traps.all(Duration.ofMillis(overloadMillis))) {
            trap.narrate(spec.commandLine().getOut());
        }
        return 0;
    }
}
