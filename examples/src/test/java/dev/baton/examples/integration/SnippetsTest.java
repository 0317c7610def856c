package dev.baton.examples.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/**
 * Compiles and runs the {@code java} blocks of the documents. A block is imports followed by statements, and has to
 * print exactly what its {@code // prints: } comments say.
 */
class SnippetsTest {
    private static final List<String> DOCUMENTS = List.of("README.md", "docs/integration.md", "docs/spring.md");
    private static final Pattern BLOCK = Pattern.compile("^```java\\R(.*?)^```", Pattern.MULTILINE | Pattern.DOTALL);
    private static final Pattern IMPORTS = Pattern.compile("(?:import .*;\\s*)*+");
    private static final Pattern PRINTS = Pattern.compile("// prints: (.*)");

    static final List<Snippet> SNIPPETS = new ArrayList<>();

    @TempDir
    static Path directory;

    record Snippet(String document, long line, String code) {
        String className() {
            return document.replaceAll("\\W", "_") + "_" + line;
        }

        /** Prints to a stream of its own, which keeps the log output of frameworks out of the comparison. */
        String source() {
            String opening = "public class " + className()
                    + " { public static void run(java.io.PrintStream out) throws Exception { ";
            return IMPORTS.matcher(code.replace("System.out.", "out.")).replaceFirst("$0" + opening) + "}}";
        }

        List<String> expectedOutput() {
            return PRINTS.matcher(code).results().map(match -> match.group(1)).toList();
        }

        @Override
        public String toString() {
            return document + ":" + line;
        }
    }

    @BeforeAll
    static void compile() throws IOException {
        for (String document : DOCUMENTS) {
            SNIPPETS.addAll(snippetsOf(document));
        }
        List<String> arguments = new ArrayList<>(
                List.of("-proc:none", "-encoding", "UTF-8", "-classpath", System.getProperty("java.class.path")));
        for (Snippet snippet : SNIPPETS) {
            Path file = directory.resolve(snippet.className() + ".java");
            arguments.add(Files.writeString(file, snippet.source()).toString());
        }
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new));
        assertThat(status).as(errors.toString(UTF_8)).isZero();
    }

    @ParameterizedTest
    @FieldSource("SNIPPETS")
    void printsWhatItSays(Snippet snippet) throws Exception {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        ClassLoader original = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {directory.toUri().toURL()}, original)) {
            // Spring defines its proxies through the context class loader.
            Thread.currentThread().setContextClassLoader(loader);
            loader.loadClass(snippet.className())
                    .getMethod("run", PrintStream.class)
                    .invoke(null, new PrintStream(output, true, UTF_8));
        } finally {
            Thread.currentThread().setContextClassLoader(original);
        }
        assertThat(output.toString(UTF_8).lines()).as("%s", snippet).isEqualTo(snippet.expectedOutput());
    }

    private static List<Snippet> snippetsOf(String document) throws IOException {
        String text = Files.readString(Path.of("..", document));
        List<Snippet> snippets = BLOCK.matcher(text)
                .results()
                .map(block -> new Snippet(
                        document, text.substring(0, block.start(1)).lines().count(), block.group(1)))
                .toList();
        assertThat(snippets).as("java blocks in " + document).isNotEmpty();
        return snippets;
    }
}
