package dev.baton.examples.compare.driver;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/**
 * What passes through a queue. Producers send the same lap of items over and over: the values from 1 to {@link
 * #PER_LAP}, shuffled so that a sorted queue has work to do. In a delay queue every item is already due.
 */
record Item(long value) implements Delayed {
    static final int PER_LAP = 1024;

    /** Follows the last item of a round. It is the greatest, so that it also leaves a sorted queue last. */
    static final Item END = new Item(Long.MAX_VALUE);

    private static final long DUE_AT = System.nanoTime();
    private static final Item[] LAP =
            LongStream.rangeClosed(1, PER_LAP).mapToObj(Item::new).toArray(Item[]::new);

    static {
        Collections.shuffle(Arrays.asList(LAP).subList(0, PER_LAP - 1), new Random(0));
    }

    static List<Item> lap() {
        return List.of(LAP);
    }

    /** Returns the item at that position of the endlessly repeated lap. */
    static Item at(long position) {
        return LAP[(int) (position & (PER_LAP - 1))];
    }

    static long sumOfFirst(long count) {
        long sum = count / PER_LAP * (PER_LAP * (PER_LAP + 1L) / 2);
        for (int i = 0; i < count % PER_LAP; i++) {
            sum += LAP[i].value;
        }
        return sum;
    }

    boolean isEnd() {
        return value == END.value;
    }

    /** A lap's last item is also its greatest, so it leaves any kind of queue after the rest of its lap. */
    boolean endsLap() {
        return value == PER_LAP;
    }

    /** Reads the clock, as any real element must. */
    @Override
    public long getDelay(TimeUnit unit) {
        return unit.convert(DUE_AT - System.nanoTime(), TimeUnit.NANOSECONDS);
    }

    @Override
    public int compareTo(Delayed other) {
        return Long.compare(value, ((Item) other).value);
    }
}
