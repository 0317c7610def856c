package dev.baton.queues;

import java.util.Arrays;

/** The ascending positions of slots that are to be vacated, and the one way in which elements slide over them. */
final class Positions {
    private long[] positions = new long[1];
    private int size;

    static Positions of(long position) {
        Positions one = new Positions();
        one.add(position);
        return one;
    }

    /** Adds a position beyond all the others. */
    void add(long position) {
        if (size == positions.length) {
            positions = Arrays.copyOf(positions, (int) Math.min(Math.max(32, 2L * size), Integer.MAX_VALUE - 8));
        }
        positions[size++] = position;
    }

    int size() {
        return size;
    }

    long get(int index) {
        return positions[index];
    }

    /** Returns the position after the last. */
    long end() {
        return positions[size - 1] + 1;
    }

    int countBelow(long position) {
        int found = Arrays.binarySearch(positions, 0, size, position);
        return found >= 0 ? found : -found - 1;
    }

    /**
     * Slides what lies from {@code head} on toward the tail, over the first {@code count} of these positions. That frees
     * {@code count} slots at the head, which keep stale contents. It allocates nothing.
     *
     * @param array slots or tickets, in a ring of {@code length}
     * @param origin the position of index 0, which is at most one lap behind the head
     */
    void slideOver(int count, Object array, int length, long origin, long head) {
        for (int index = count - 1; index >= 0; index--) {
            long start = index == 0 ? head : positions[index - 1] + 1;
            int distance = count - index;
            // More than one copy only where the source or the target wraps round.
            for (long end = positions[index]; end > start; ) {
                int sourceEnd = wrap(end - origin, length);
                int targetEnd = wrap(end - origin + distance, length);
                int run = (int) Math.min(end - start, Math.min(sourceEnd, targetEnd));
                System.arraycopy(array, sourceEnd - run, array, targetEnd - run, run);
                end -= run;
            }
        }
    }

    private static int wrap(long end, int length) {
        return (int) (end > length ? end - length : end);
    }
}
