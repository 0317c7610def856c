package dev.baton.executor.internal;

/** Spreads keys over a number of places. */
public final class Hashing {
    /** 2^32 divided by the golden ratio: a product with it has all the bits of a hash code mixed into its top bits. */
    private static final int FIBONACCI = 0x9E3779B9;

    private Hashing() {}

    /** An index below {@code places}. It comes from the top bits, which leaves a map in that place the low ones. */
    public static int indexOf(Object key, int places) {
        long fraction = Integer.toUnsignedLong(key.hashCode() * FIBONACCI);
        return (int) ((fraction * places) >>> Integer.SIZE);
    }
}
