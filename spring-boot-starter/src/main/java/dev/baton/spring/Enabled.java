package dev.baton.spring;

import org.springframework.boot.autoconfigure.condition.ConditionOutcome;
import org.springframework.boot.autoconfigure.condition.SpringBootCondition;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** A switch among the properties. Unlike {@code ConditionalOnProperty}, it does not take a mistyped value for "off". */
abstract class Enabled extends SpringBootCondition {
    private final String property;
    private final boolean byDefault;

    private Enabled(String property, boolean byDefault) {
        this.property = property;
        this.byDefault = byDefault;
    }

    @Override
    public ConditionOutcome getMatchOutcome(ConditionContext context, AnnotatedTypeMetadata metadata) {
        boolean enabled = Binder.get(context.getEnvironment())
                .bind(property, Boolean.class)
                .orElseGet(() -> byDefault);
        return new ConditionOutcome(enabled, property + " is " + enabled);
    }

    static final class Starter extends Enabled {
        Starter() {
            super("baton.enabled", true);
        }
    }

    static final class Tomcat extends Enabled {
        Tomcat() {
            super(Options.TOMCAT + ".enabled", false);
        }
    }
}
