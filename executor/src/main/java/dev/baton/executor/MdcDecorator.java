package dev.baton.executor;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** {@link TaskDecorator#mdc()}. The pool knows that its wrapper keeps no accounts, and so may be left unrun. */
enum MdcDecorator implements TaskDecorator {
    INSTANCE;

    @Override
    public Runnable decorate(Runnable task) {
        Map<String, String> submitters = MDC.getCopyOfContextMap();
        return () -> {
            Map<String, String> previous = MDC.getCopyOfContextMap();
            replace(submitters);
            try {
                task.run();
            } finally {
                replace(previous);
            }
        };
    }

    private static void replace(@Nullable Map<String, String> context) {
        if (context == null) {
            MDC.clear();
        } else {
            MDC.setContextMap(context);
        }
    }
}
