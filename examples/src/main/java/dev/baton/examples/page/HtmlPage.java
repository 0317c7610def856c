package dev.baton.examples.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.mustachejava.DefaultMustacheFactory;
import com.google.gson.Gson;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;

/**
 * One HTML file that needs no network: a Mustache template, its data as JSON, and the chart library.
 *
 * <p>A template may use:
 *
 * <ul>
 *   <li>{@code {{title}}} and any property of the data, which Mustache escapes;
 *   <li>{@code {{{scripts}}}}, once, before its own scripts: it defines the globals {@code echarts} and {@code data};
 *   <li>{@code {{#include}}name.js{{/include}}}, which pastes in a resource that lies beside the template.
 * </ul>
 *
 * <p>Strings in the data reach the page's script unchanged and cannot end the script element. To keep them text from
 * there on, use {@code textContent}, or {@code echarts.format.encodeHTML} in a tooltip.
 */
public final class HtmlPage {
    private static final String ECHARTS = "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js";

    private HtmlPage() {}

    /**
     * Writes a page, creating its directory if need be.
     *
     * @param file where the page goes; an existing file is replaced
     * @param owner the class in whose package the template lies
     * @param template the name of the template resource
     * @param title the page's title, as plain text
     * @param data what the page shows: records, maps, lists, strings and finite numbers
     * @throws IOException if the file cannot be written
     */
    public static void write(Path file, Class<?> owner, String template, String title, Object data) throws IOException {
        // Gson writes <, > and & as Unicode escapes, so that a "</script>" in the data stays inside its string.
        String scripts = "<script>" + resource(HtmlPage.class, ECHARTS) + "</script>\n<script>const data = "
                + new Gson().toJson(data) + ";</script>";
        Function<String, String> include = name -> resource(owner, name);
        Map<String, Object> page = Map.of("title", title, "scripts", scripts, "include", include);

        StringWriter html = new StringWriter();
        new DefaultMustacheFactory()
                .compile(new StringReader(resource(owner, template)), template)
                .execute(html, new Object[] {data, page});

        Path directory = file.toAbsolutePath().getParent();
        if (directory != null && !Files.isDirectory(directory)) {
            Files.createDirectories(directory);
        }
        // Unlike Files.writeString, getBytes replaces half a surrogate pair in a user's text instead of failing.
        Files.write(file, html.toString().getBytes(UTF_8));
    }

    private static String resource(Class<?> owner, String name) {
        try (InputStream stream = owner.getResourceAsStream(name)) {
            return new String(requireNonNull(stream, "missing resource " + name).readAllBytes(), UTF_8);
        } catch (IOException problem) {
            throw new UncheckedIOException(problem);
        }
    }
}
