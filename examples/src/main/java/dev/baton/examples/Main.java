package dev.baton.examples;

import dev.baton.examples.compare.CompareCommand;
import dev.baton.examples.lesson.LessonCommand;
import dev.baton.examples.trace.TraceCommand;
import dev.baton.examples.traps.TrapsCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The entry point of {@code baton-examples.jar}. Each subcommand lives in a package of its own. */
@Command(
        name = "baton-examples",
        description = "Benchmarks, lessons and tools for Baton.",
        subcommands = {
            LessonCommand.class,
            TrapsCommand.class,
            TraceCommand.class,
            CommandLine.HelpCommand.class,
            CompareCommand.class,
        })
public final class Main implements Runnable {
    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    private CommandSpec spec;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help and exit.")
    boolean help;

    private Main() {}

    /** With no command, lists them. */
    @Override
    public void run() {
        spec.commandLine().usage(spec.commandLine().getOut());
    }

    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    /** Returns the command line, on which a {@link CommandLine.ParameterException} is one line and exit code 2. */
    public static CommandLine commandLine() {
        return new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((problem, arguments) -> {
                    String message = String.valueOf(problem.getMessage()).replaceAll("\\s*\\R\\s*", " ");
                    problem.getCommandLine().getErr().println("error: " + message);
                    return CommandLine.ExitCode.USAGE;
                });
    }
}
