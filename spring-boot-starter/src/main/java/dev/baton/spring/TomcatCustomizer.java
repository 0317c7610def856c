package dev.baton.spring;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import org.apache.catalina.LifecycleListener;
import org.apache.catalina.connector.Connector;
import org.springframework.boot.web.server.WebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;

/**
 * Adds a listener to embedded Tomcat's main connector. It uses reflection because Boot 3 and Boot 4 have the factory and
 * its {@code TomcatConnectorCustomizer} in different packages.
 */
final class TomcatCustomizer implements WebServerFactoryCustomizer<WebServerFactory> {
    private final LifecycleListener listener;

    TomcatCustomizer(LifecycleListener listener) {
        this.listener = listener;
    }

    @Override
    public void customize(WebServerFactory factory) {
        for (Method method : factory.getClass().getMethods()) {
            if (method.getName().equals("addConnectorCustomizers")) {
                addCustomizer(factory, method);
                return;
            }
        }
    }

    private void addCustomizer(WebServerFactory factory, Method add) {
        try {
            MethodHandle addListener = MethodHandles.publicLookup()
                    .findVirtual(
                            Connector.class,
                            "addLifecycleListener",
                            MethodType.methodType(void.class, LifecycleListener.class));
            Class<?> type = add.getParameterTypes()[0].getComponentType();
            Object customizers = Array.newInstance(type, 1);
            Array.set(
                    customizers,
                    0,
                    MethodHandleProxies.asInterfaceInstance(
                            type, MethodHandles.insertArguments(addListener, 1, listener)));
            add.invoke(factory, customizers);
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(
                    "baton.tomcat.enabled does not work with "
                            + factory.getClass().getName(),
                    failure);
        }
    }
}
