package dev.baton.examples.compare;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.Locale;

/** Names the JDK and the CPU. */
final class Machine {
    private Machine() {}

    static String describe() {
        return String.format(
                Locale.ROOT,
                "JDK %s (%s) on %s, %d x %s",
                Runtime.version(),
                System.getProperty("java.vm.name"),
                System.getProperty("os.name"),
                Runtime.getRuntime().availableProcessors(),
                processor());
    }

    /** Java knows only the architecture. On Linux, {@code lscpu} knows the model too. */
    private static String processor() {
        String architecture = System.getProperty("os.arch");
        ProcessBuilder lscpu = new ProcessBuilder("lscpu");
        lscpu.environment().put("LC_ALL", "C");
        try (BufferedReader output = lscpu.start().inputReader()) {
            return output.lines()
                    .filter(line -> line.strip().startsWith("Model name:"))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip() + " (" + architecture + ")")
                    .findFirst()
                    .orElse(architecture);
        } catch (IOException noLscpu) {
            return architecture;
        }
    }
}
