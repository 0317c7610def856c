/** What the pool does for futures: bulk calls, sweeping, unread failures and the deadlock watch. */
@NullMarked
package dev.baton.executor.internal.future;

import org.jspecify.annotations.NullMarked;
