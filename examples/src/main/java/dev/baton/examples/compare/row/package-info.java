/** What is measured: {@code Rows} lists the rows, and {@code Contender} says who runs each. */
@NullMarked
package dev.baton.examples.compare.row;

import org.jspecify.annotations.NullMarked;
