/** Order by key: a lane for each key that has work, and the turns in which an executor runs it. */
@NullMarked
package dev.baton.executor.internal.lane;

import org.jspecify.annotations.NullMarked;
