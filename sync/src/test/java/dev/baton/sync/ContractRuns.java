package dev.baton.sync;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.platform.commons.support.ReflectionSupport;

/** Turns a {@link Contract} method into its runs. */
final class ContractRuns implements TestTemplateInvocationContextProvider {
    @Override
    public boolean supportsTestTemplate(ExtensionContext context) {
        return true;
    }

    @Override
    public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
        Stream<List<Object>> combinations = Stream.of(List.of());
        for (Class<?> type : context.getRequiredTestMethod().getParameterTypes()) {
            Object[] values = type.isEnum() ? type.getEnumConstants() : new Object[] {false, true};
            combinations = combinations.flatMap(start -> Arrays.stream(values).map(value -> append(start, value)));
        }
        return combinations.flatMap(arguments -> Stream.of(new Run(false, arguments), new Run(true, arguments)));
    }

    private static List<Object> append(List<Object> start, Object value) {
        List<Object> longer = new ArrayList<>(start);
        longer.add(value);
        return longer;
    }

    private record Run(boolean onJdk, List<Object> arguments)
            implements TestTemplateInvocationContext, ParameterResolver, InvocationInterceptor {
        @Override
        public String getDisplayName(int index) {
            return (onJdk ? "JDK " : "Baton ") + arguments;
        }

        @Override
        public List<Extension> getAdditionalExtensions() {
            return List.of(this);
        }

        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return true;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return arguments.get(parameter.getIndex());
        }

        @Override
        public void interceptTestTemplateMethod(
                Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
                throws Throwable {
            if (!onJdk) {
                invocation.proceed();
                return;
            }
            invocation.skip();
            Class<?> twin = JdkImports.twinOf(call.getTargetClass());
            Method method = Arrays.stream(twin.getDeclaredMethods())
                    .filter(candidate ->
                            candidate.getName().equals(call.getExecutable().getName()))
                    .findFirst()
                    .orElseThrow();
            Object[] twinArguments = arguments.toArray();
            for (int index = 0; index < twinArguments.length; index++) {
                if (twinArguments[index] instanceof Enum<?> constant) {
                    twinArguments[index] = method.getParameterTypes()[index]
                            .getEnumConstants()[
                            Arrays.asList(constant.getDeclaringClass().getEnumConstants())
                                    .indexOf(constant)];
                }
            }
            ReflectionSupport.invokeMethod(method, ReflectionSupport.newInstance(twin), twinArguments);
        }
    }
}
