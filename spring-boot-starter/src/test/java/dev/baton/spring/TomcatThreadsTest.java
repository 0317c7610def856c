package dev.baton.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.executor.ThreadPoolExecutor;
import dev.baton.spring.Application.Gate;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.core.StandardEngine;
import org.apache.catalina.core.StandardServer;
import org.apache.catalina.core.StandardService;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;

/** On a bare connector. Boot's embedded server is checked by the application in {@code .ci/outside}. */
class TomcatThreadsTest {
    private final Pools pools = new Pools(new DefaultListableBeanFactory());
    private final Connector connector = new Connector();

    @BeforeEach
    void configure() {
        StandardService service = new StandardService();
        service.setServer(new StandardServer());
        service.setContainer(new StandardEngine());
        connector.setService(service);
        connector.setPort(0);
        connector.setProperty("address", "127.0.0.1");
        connector.addLifecycleListener(new TomcatThreads(new BatonProperties.Tomcat(), pools));
    }

    @AfterEach
    void destroy() throws Exception {
        connector.stop();
        connector.destroy();
    }

    @Test
    void eachStartGetsAPoolWithTheConnectorsSettingsAndMeters() throws Exception {
        MeterRegistry registry = new SimpleMeterRegistry();
        pools.watch(new PoolMeters(registry));
        connector.setProperty("minSpareThreads", "2");
        connector.setProperty("maxThreads", "3");
        connector.setProperty("maxQueueSize", "4");
        connector.setProperty("threadsMaxIdleTime", "5000");
        connector.start();
        ThreadPoolExecutor first = pools.named("tomcat").pool();
        assertThat(first.getPoolSize()).isEqualTo(2);
        assertThat(first.getMaximumPoolSize()).isEqualTo(3);
        assertThat(first.getQueue().remainingCapacity()).isEqualTo(4);
        assertThat(first.getKeepAliveTime(TimeUnit.SECONDS)).isEqualTo(5);

        Gate gate = new Gate();
        Future<String> request = first.submit(gate);
        gate.entered.await();
        connector.stop();
        assertThat(request.get()).isEqualTo("interrupted");

        connector.start();
        ThreadPoolExecutor second = pools.named("tomcat").pool();
        assertThat(connector.getProtocolHandler().getExecutor()).isSameAs(second.asThreadPoolExecutor());
        assertThat(second.submit(Application::thread).get()).matches("http-nio-127.0.0.1-auto-\\d+-exec-\\d");
        assertThat(registry.get("executor.pool.size").gauge().value()).isGreaterThanOrEqualTo(2);
    }

    @Test
    void anExecutorThatTomcatWasGivenStays() throws Exception {
        Executor own = Runnable::run;
        connector.getProtocolHandler().setExecutor(own);
        connector.start();
        assertThat(connector.getProtocolHandler().getExecutor()).isSameAs(own);
        assertThat(pools.all()).isEmpty();
    }
}
