package dev.baton.spring;

import dev.baton.executor.Labelled;
import java.lang.reflect.Method;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.interceptor.AsyncExecutionInterceptor;
import org.springframework.aop.support.AopUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * One call of an {@code @Async} method. Spring hands the executor a lambda that tells nothing of the method, and that
 * swallows a void method's exception. So {@link #observe}, which runs between that lambda and the method, reports both.
 */
final class AsyncCall implements Labelled {
    /** The call that this thread has started, until it reaches its method. */
    private static final ThreadLocal<AsyncCall> STARTING = new ThreadLocal<>();

    private volatile @Nullable Method method;
    private volatile @Nullable Throwable swallowed;

    static boolean isAsyncMethod(Callable<?> task) {
        return task.getClass().getNestHost() == AsyncExecutionInterceptor.class;
    }

    static @Nullable Object observe(MethodInvocation invocation) throws Throwable {
        AsyncCall call = STARTING.get();
        STARTING.remove();
        if (call == null) {
            return invocation.proceed();
        }
        Object target = invocation.getThis();
        Method method =
                AopUtils.getMostSpecificMethod(invocation.getMethod(), target == null ? null : target.getClass());
        call.method = method;
        try {
            return invocation.proceed();
        } catch (Throwable thrown) {
            if (!Future.class.isAssignableFrom(method.getReturnType())) {
                call.swallowed = thrown;
            }
            throw thrown;
        }
    }

    /** Runs Spring's lambda, and throws what that swallowed. */
    <T extends @Nullable Object> T run(Callable<T> lambda) throws Exception {
        STARTING.set(this);
        try {
            T result = lambda.call();
            Throwable failure = swallowed;
            if (failure != null) {
                ReflectionUtils.rethrowException(failure);
            }
            return result;
        } finally {
            STARTING.remove();
        }
    }

    /** Whether the method threw, and the application's {@code AsyncUncaughtExceptionHandler} has dealt with that. */
    boolean failedAndWasHandled() {
        return swallowed != null;
    }

    @Override
    public String label() {
        Method known = method;
        return known == null ? "@Async method" : ClassUtils.getQualifiedMethodName(known);
    }
}
