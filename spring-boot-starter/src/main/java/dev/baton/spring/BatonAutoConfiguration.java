package dev.baton.spring;

import io.micrometer.core.instrument.MeterRegistry;
import org.apache.catalina.connector.Connector;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** Puts Boot's executor and scheduler on Baton, and adds whichever of meters, endpoint and Tomcat the application has. */
@AutoConfiguration
@Conditional(Enabled.Starter.class)
@EnableConfigurationProperties(BatonProperties.class)
public final class BatonAutoConfiguration {
    BatonAutoConfiguration() {}

    @Bean
    static PoolRegistrar batonPoolRegistrar(Environment environment) {
        return new PoolRegistrar(environment);
    }

    @Bean
    static Pools batonPools(BeanFactory beans) {
        return new Pools(beans);
    }

    @Bean
    static AsyncMethodObserver batonAsyncMethodObserver() {
        return new AsyncMethodObserver();
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(MeterRegistry.class)
    static class MetersConfiguration {
        /** After the singletons, when Boot has bound the meters that it is going to. */
        @Bean
        SmartInitializingSingleton batonMeters(Pools pools, ObjectProvider<MeterRegistry> registries) {
            return () -> registries.ifUnique(registry -> pools.watch(new PoolMeters(registry)));
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(ConditionalOnAvailableEndpoint.class)
    static class EndpointConfiguration {
        @Bean
        @ConditionalOnAvailableEndpoint
        BatonEndpoint batonEndpoint(Pools pools) {
            return new BatonEndpoint(pools);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass({Connector.class, WebServerFactoryCustomizer.class})
    @Conditional(Enabled.Tomcat.class)
    static class TomcatConfiguration {
        @Bean
        TomcatThreads batonTomcatThreads(BatonProperties properties, Pools pools) {
            return new TomcatThreads(properties.getTomcat(), pools);
        }

        @Bean
        TomcatCustomizer batonTomcatCustomizer(TomcatThreads threads) {
            return new TomcatCustomizer(threads);
        }

        @Configuration(proxyBeanMethods = false)
        @ConditionalOnClass(MeterRegistry.class)
        static class TomcatMetersConfiguration {
            /** Boot binds Tomcat's meters on the event before this one. */
            @Bean
            ApplicationListener<ApplicationReadyEvent> batonTomcatMaximumGauge(
                    TomcatThreads threads, ObjectProvider<MeterRegistry> registries) {
                return ready -> registries.ifUnique(registry -> TomcatMaximumGauge.replace(registry, threads));
            }
        }
    }
}
