package dev.baton.spring;

import org.aopalliance.intercept.MethodInterceptor;
import org.springframework.aop.Advisor;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.scheduling.annotation.AsyncAnnotationAdvisor;

/**
 * Puts {@link AsyncCall#observe} directly behind Spring's advice in each {@code @Async} proxy. It has no order, and so
 * runs after the post-processor that makes those proxies.
 */
final class AsyncMethodObserver implements BeanPostProcessor {
    private static final MethodInterceptor OBSERVE = AsyncCall::observe;

    @Override
    public Object postProcessAfterInitialization(Object bean, String beanName) {
        if (bean instanceof Advised proxy && !proxy.isFrozen() && proxy.indexOf(OBSERVE) < 0) {
            Advisor[] advisors = proxy.getAdvisors();
            for (int i = 0; i < advisors.length; i++) {
                if (advisors[i] instanceof AsyncAnnotationAdvisor async) {
                    proxy.addAdvisor(i + 1, new DefaultPointcutAdvisor(async.getPointcut(), OBSERVE));
                    break;
                }
            }
        }
        return bean;
    }
}
