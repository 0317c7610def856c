package dev.baton.examples.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlPageTest {
    record Sample(String name) {}

    @Test
    void inlinesEverythingAndKeepsTextAsText(@TempDir Path directory) throws IOException {
        Path file = directory.resolve("new/page.html");

        HtmlPage.write(file, HtmlPageTest.class, "sample.html", "a < b", new Sample("</script>{{title}}"));

        assertThat(Files.readString(file))
                .startsWith("<title>a &lt; b</title><p>&lt;/script&gt;{{title}}</p><script>")
                .contains(".echarts={}")
                .contains("const data = {\"name\":\"\\u003c/script\\u003e{{title}}\"};")
                .contains("<script>if (1 < 2) show(\"{{name}}\");");
    }
}
