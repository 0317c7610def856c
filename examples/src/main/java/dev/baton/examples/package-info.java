/** The command line of the examples jar. */
@NullMarked
package dev.baton.examples;

import org.jspecify.annotations.NullMarked;
