/** Spinning and parking, shared by Baton's modules. Not part of the API. */
@NullMarked
package dev.baton.sync.internal;

import org.jspecify.annotations.NullMarked;
