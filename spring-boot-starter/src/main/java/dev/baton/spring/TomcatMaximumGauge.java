package dev.baton.spring;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;

/** Tomcat reports a maximum of -1 threads for any pool but its own. This points that gauge at Baton's. */
final class TomcatMaximumGauge {
    private TomcatMaximumGauge() {}

    static void replace(MeterRegistry registry, TomcatThreads threads) {
        String connector = threads.connectorName();
        if (connector == null) {
            return;
        }
        for (Gauge tomcats : registry.find("tomcat.threads.config.max")
                .tag("name", connector)
                .gauges()) {
            Meter.Id id = tomcats.getId();
            registry.remove(tomcats);
            Gauge.builder(id.getName(), threads, TomcatThreads::maximumThreads)
                    .tags(id.getTags())
                    .description(id.getDescription())
                    .baseUnit(id.getBaseUnit())
                    .register(registry);
        }
    }
}
