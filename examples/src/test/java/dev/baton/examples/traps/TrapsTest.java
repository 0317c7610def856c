package dev.baton.examples.traps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.examples.lab.Experiment;
import dev.baton.examples.lab.Implementation;
import dev.baton.testing.Eventually;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class TrapsTest {
    /** The JDK's pool is expected to stay silent, so a longer wait would only cost time. */
    private static List<String> onJdk(Experiment trap) throws Exception {
        return List.copyOf(trap.run(Implementation.JDK, Duration.ofMillis(100)).values());
    }

    private static List<String> onBaton(Experiment trap) throws Exception {
        return List.copyOf(trap.run(Implementation.BATON, Duration.ofSeconds(Eventually.PATIENCE_SECONDS))
                .values());
    }

    @Test
    void droppedFuture() throws Exception {
        assertThat(onJdk(Traps.DROPPED_FUTURE)).containsExactly("still pending");
        assertThat(onBaton(Traps.DROPPED_FUTURE)).containsExactly("cancelled");
    }

    @Test
    void endlessDiscard() throws Exception {
        assertThat(onJdk(Traps.ENDLESS_DISCARD)).containsExactly("throws java.lang.StackOverflowError");
        assertThat(onBaton(Traps.ENDLESS_DISCARD)).containsExactly("returns a future that is cancelled");
    }

    /** What the JDK's pool does here depends on a race, so only Baton's outcome is fixed. */
    @Test
    void soleSubmitter() throws Exception {
        assertThat(onBaton(Traps.SOLE_SUBMITTER)).containsExactly("never rejected");
    }

    @Test
    void cancelledWork() throws Exception {
        assertThat(onJdk(Traps.CANCELLED_WORK)).containsExactly("rejected");
        assertThat(onBaton(Traps.CANCELLED_WORK)).containsExactly("accepted");
    }

    @Test
    void nestedWait() throws Exception {
        assertThat(onJdk(Traps.NESTED_WAIT)).containsExactly("[still pending, still pending]", "nothing");
        List<String> seen = onBaton(Traps.NESTED_WAIT);
        assertThat(seen).startsWith("[still pending, still pending]").endsWith("[done, done]");
        assertThat(seen.get(1)).containsIgnoringCase("deadlock");
    }

    @Test
    void unreadFailure() throws Exception {
        assertThat(onJdk(Traps.UNREAD_FAILURE)).containsExactly("nothing");
        assertThat(onBaton(Traps.UNREAD_FAILURE)).singleElement().asString().containsOnlyOnce("(boom)");
    }

    /** How many finish in time depends on the machine. That 100 ms cannot hold more than 40 tasks does not. */
    @Test
    void overload() throws Exception {
        Experiment trap = Traps.overload(Duration.ofMillis(100));
        List<String> jdk = onJdk(trap);
        List<String> baton = onBaton(trap);

        for (List<String> seen : List.of(jdk, baton)) {
            assertThat(seen.get(0)).matches("([1-3]?\\d|40) of a possible 40 \\(\\d+%\\)");
        }
        int offered = 120;
        int blocked = 4;
        assertThat(Integer.parseInt(jdk.get(1))).isBetween(offered - 40 - blocked, offered);
        assertThat(baton.get(1)).isEqualTo("0");
    }

    @Test
    void commandRefusesAnOverloadOfNoLength() {
        StringWriter error = new StringWriter();
        assertThat(new CommandLine(new TrapsCommand())
                        .setErr(new PrintWriter(error))
                        .execute("--overload-time", "0"))
                .isEqualTo(2);
        assertThat(error.toString()).contains("--overload-time must be from 100 to 60000 ms, but is 0");
    }

    @Test
    void commandNarratesAllSeven() {
        StringWriter out = new StringWriter();
        assertThat(new CommandLine(new TrapsCommand())
                        .setOut(new PrintWriter(out))
                        .execute("--overload-time", "100"))
                .isZero();
        assertThat(out.toString())
                .containsSubsequence(
                        "Trap 1",
                        "JDK    still pending",
                        "Baton  cancelled",
                        "Trap 2",
                        "Trap 3",
                        "Trap 4",
                        "Trap 5",
                        "Trap 6",
                        "Trap 7",
                        "of a possible 40");
    }
}
