package dev.baton.examples.traps;

import dev.baton.examples.lab.Experiment;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Springs each trap on both pools. */
@Command(
        name = "traps",
        description = "Runs six well-known traps on the JDK's pool and on Baton's, and prints what happened.")
public final class TrapsCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    private CommandSpec spec;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help and exit.")
    boolean help;

    @Override
    public Integer call() throws Exception {
        for (Experiment trap : Traps.ALL) {
            trap.narrate(spec.commandLine().getOut());
        }
        return 0;
    }
}
