package outside.boot;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;

/** An application that imports nothing of Baton's. Once it is ready, it writes its port to a file. */
@SpringBootApplication
@EnableAsync
@EnableScheduling
public class Application {
    public static void main(String[] arguments) throws IOException {
        var context = SpringApplication.run(Application.class, arguments);
        Files.writeString(Path.of("port"), context.getEnvironment().getRequiredProperty("local.server.port"));
    }
}
