/**
 * Checks a reader's answers to the course. {@link Course} compiles each answer, {@link Rewriter} puts its parking and
 * its clock under the control of a {@link Simulation}, and each {@link Check} tries many interleavings in a fixed order.
 */
@NullMarked
package dev.baton.examples.course;

import org.jspecify.annotations.NullMarked;
