package dev.baton.examples.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.examples.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DocumentationTest {
    /** Tests run in the module's directory. */
    private static final Path ROOT = Path.of("..");

    private static final Pattern LESSON_MENTION = Pattern.compile("`lesson ([a-z-]+)`");
    private static final Links LINKS = new Links();

    static List<Path> pages() throws IOException {
        try (Stream<Path> top = Files.list(ROOT);
                Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
            return Stream.concat(top, docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksAreTrue(Path page) throws IOException {
        assertThat(LINKS.problemsIn(page)).as("broken links in %s", page).isEmpty();
    }

    @Test
    void pagesMentionExactlyTheLessonsThatExist() throws IOException {
        StringWriter listing = new StringWriter();
        Main.commandLine().setOut(new PrintWriter(listing)).execute("lesson");
        List<String> lessons = listing.toString()
                .lines()
                .takeWhile(line -> !line.isEmpty())
                .map(line -> line.substring(0, line.indexOf(' ')))
                .toList();

        List<String> mentioned = new ArrayList<>();
        for (Path page : pages()) {
            LESSON_MENTION.matcher(Files.readString(page)).results().forEach(match -> mentioned.add(match.group(1)));
        }
        assertThat(mentioned).isNotEmpty().hasSameElementsAs(lessons);
    }

    @Test
    void everyKindOfBrokenLinkIsFound(@TempDir Path directory) throws IOException {
        Files.writeString(directory.resolve("Pool.java"), "class Pool { int ctl; void run() { called(); } }");
        Path page = Files.writeString(directory.resolve("page.md"), """
                # Why `ctl`?
                [`Pool.run()`](Pool.java) [`ctl`](Pool.java) [here](#why-ctl) [away](https://example.org/)

                [`Pool.called`](Pool.java) [gone](gone.md) ![gone](gone.png) [there](page.md#how) [line](Pool.java#L1)
                """);
        assertThat(new Links().problemsIn(page))
                .containsExactly(
                        "Pool.java: does not declare called",
                        "gone.md: no such file",
                        "gone.png: no such file",
                        "page.md#how: no such heading",
                        "Pool.java#L1: no such heading");
    }
}
