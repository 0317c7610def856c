/** Writes the self-contained HTML pages of the {@code compare} and {@code trace} commands. */
@NullMarked
package dev.baton.examples.page;

import org.jspecify.annotations.NullMarked;
