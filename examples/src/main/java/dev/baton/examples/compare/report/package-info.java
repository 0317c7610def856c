/**
 * What becomes of the figures. {@code Comparison} and {@code Target} do the arithmetic, {@code Tables} lays it out, and
 * {@code Report} writes it as Markdown and as a page.
 */
@NullMarked
package dev.baton.examples.compare.report;

import org.jspecify.annotations.NullMarked;
