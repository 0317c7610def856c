package dev.baton.examples.course;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles answers one file at a time, so that an unfinished later step does not stop an earlier one. */
final class AnswerCompiler implements AutoCloseable {
    private static final List<String> OPTIONS = List.of("-proc:none", "-nowarn", "-source", "17", "-target", "17");

    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = javac.getStandardFileManager(null, null, UTF_8);
    private final Path output;

    /** Starts from nothing: any classes that are in {@code output} are deleted. */
    AnswerCompiler(Path output) throws IOException {
        this.output = Files.createDirectories(output);
        for (Path stale : classFiles()) {
            Files.delete(stale);
        }
        files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(output));
        files.setLocationFromPaths(StandardLocation.CLASS_PATH, List.of(output));
    }

    /** Compiles {@code source} against the files before it, and returns the compiler's errors if there are any. */
    Optional<String> compile(Path source) {
        StringWriter errors = new StringWriter();
        boolean compiled = javac.getTask(errors, files, null, OPTIONS, null, files.getJavaFileObjects(source))
                .call();
        return compiled ? Optional.empty() : Optional.of(errors.toString());
    }

    /** Everything compiled so far, by class name. */
    Map<String, byte[]> classes() throws IOException {
        Map<String, byte[]> classes = new HashMap<>();
        for (Path file : classFiles()) {
            classes.put(file.getFileName().toString().replace(".class", ""), Files.readAllBytes(file));
        }
        return classes;
    }

    private List<Path> classFiles() throws IOException {
        try (Stream<Path> entries = Files.list(output)) {
            return entries.filter(file -> file.toString().endsWith(".class")).toList();
        }
    }

    @Override
    public void close() throws IOException {
        files.close();
    }
}
