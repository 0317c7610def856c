package dev.baton.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class MainTest {
    @Test
    void listsItsCommandsWhenGivenNone() {
        StringWriter out = new StringWriter();
        assertThat(Main.commandLine().setOut(new PrintWriter(out)).execute()).isZero();
        assertThat(out.toString()).containsSubsequence("Commands:", "lesson", "traps", "trace", "compare");
    }
}
