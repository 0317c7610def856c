package dev.baton.examples.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.parser.Parser;
import org.junit.jupiter.api.Test;

/** Each code block of the journey chapter is an excerpt from the file that the last link before it names. */
class ExcerptsTest {
    private static final Path PAGE = Path.of("../docs/guide/journey.md");
    private static final Pattern GAP = Pattern.compile("// …\n");

    private record Excerpt(Path source, String code) {}

    @Test
    void everyExcerptIsInItsSource() throws IOException {
        List<Excerpt> excerpts = new ArrayList<>();
        Parser.builder().build().parse(Files.readString(PAGE)).accept(new AbstractVisitor() {
            private Path source;

            @Override
            public void visit(Link link) {
                source = PAGE.resolveSibling(link.getDestination());
            }

            @Override
            public void visit(FencedCodeBlock block) {
                excerpts.add(new Excerpt(source, block.getLiteral()));
            }
        });
        assertThat(excerpts).hasSizeGreaterThan(10);
        for (Excerpt excerpt : excerpts) {
            assertThat(isExcerpt(excerpt.code(), Files.readString(excerpt.source())))
                    .as("%s contains%n%s", excerpt.source(), excerpt.code())
                    .isTrue();
        }
    }

    @Test
    void aChangedLineOrOrderOrAnUnmarkedGapIsFound() {
        String source = "a();\n    b();\nc();\n";
        assertThat(isExcerpt("a();\n// …\nc();\n", source)).isTrue();
        assertThat(List.of("a();\nc();\n", "c();\n// …\na();\n", "b(1);\n")).noneMatch(code -> isExcerpt(code, source));
    }

    private static boolean isExcerpt(String code, String source) {
        String whole = "\n" + unindented(source);
        int from = 0;
        for (String piece : GAP.split(unindented(code), -1)) {
            int at = whole.indexOf("\n" + piece, from);
            if (at < 0) {
                return false;
            }
            from = at + piece.length();
        }
        return true;
    }

    private static String unindented(String text) {
        return text.lines().map(line -> line.strip() + "\n").collect(Collectors.joining());
    }
}
