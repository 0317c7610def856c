/** Lessons that run. {@link LessonCommand} lists them in reading order, and each is one short class. */
@NullMarked
package dev.baton.examples.lesson;

import org.jspecify.annotations.NullMarked;
