/**
 * Runs a Spring Boot application's tasks on Baton. The dependency alone does that; {@link
 * dev.baton.spring.BatonTaskExecutor} and {@link dev.baton.spring.BatonTaskScheduler} also serve for beans of your own.
 */
@NullMarked
package dev.baton.spring;

import org.jspecify.annotations.NullMarked;
