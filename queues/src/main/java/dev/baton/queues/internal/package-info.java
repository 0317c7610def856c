/** What the pool needs of the queues beyond their API. Not part of the API. */
@NullMarked
package dev.baton.queues.internal;

import org.jspecify.annotations.NullMarked;
