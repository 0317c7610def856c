package dev.baton.sync;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * A test that must pass on Baton's classes and, with the imports changed, on the JDK's, which checks the test itself.
 * It runs once for every combination of its parameters, which may be booleans and enums.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith(ContractRuns.class)
@interface Contract {}
