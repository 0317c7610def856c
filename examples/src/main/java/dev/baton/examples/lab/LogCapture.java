package dev.baton.examples.lab;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.core.AppenderBase;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.LoggerFactory;

/** Collects the pool's warnings while it is open, in place of printing them. */
public final class LogCapture extends AppenderBase<ILoggingEvent> implements AutoCloseable {
    private final Logger logger = (Logger) LoggerFactory.getLogger("dev.baton.executor");
    private final List<String> warnings = new CopyOnWriteArrayList<>();

    public LogCapture() {
        start();
        logger.addAppender(this);
        logger.setAdditive(false);
    }

    @Override
    protected void append(ILoggingEvent event) {
        if (event.getLevel().isGreaterOrEqual(Level.WARN)) {
            String headline = event.getFormattedMessage().lines().findFirst().orElse("");
            IThrowableProxy cause = event.getThrowableProxy();
            warnings.add(event.getLevel() + " " + headline + (cause == null ? "" : " (" + cause.getMessage() + ")"));
        }
    }

    /** The first line of each warning so far. */
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    @Override
    public void close() {
        logger.setAdditive(true);
        logger.detachAppender(this);
    }
}
