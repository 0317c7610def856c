package dev.baton.examples.compare;

import com.conversantmedia.util.concurrent.DisruptorBlockingQueue;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.SynchronousQueue;
import org.jctools.queues.MpmcArrayQueue;

/** Makes a contender's queue, with default settings. All but JCTools' are blocking queues. */
final class Queues {
    private Queues() {}

    static Queue<Long> create(Row row, Contender contender) {
        int capacity = row.capacity();
        boolean fair = row.variant() == Variant.FAIR;
        return switch (contender) {
            case BATON ->
                switch (row.subject()) {
                    case LINKED -> new dev.baton.queues.LinkedBlockingQueue<>(capacity);
                    case ARRAY -> new dev.baton.queues.ArrayBlockingQueue<>(capacity, fair);
                    default -> new dev.baton.queues.SynchronousQueue<>(fair);
                };
            case JDK ->
                switch (row.subject()) {
                    case LINKED -> new LinkedBlockingQueue<>(capacity);
                    case ARRAY -> new ArrayBlockingQueue<>(capacity, fair);
                    default -> new SynchronousQueue<>(fair);
                };
            case JDK_LINKED -> create(row.on(Subject.LINKED), Contender.JDK);
            case JDK_ARRAY -> create(row.on(Subject.ARRAY), Contender.JDK);
            case JDK_TRANSFER -> new LinkedTransferQueue<>();
            case CONVERSANT -> new DisruptorBlockingQueue<>(capacity);
            case JCTOOLS -> new MpmcArrayQueue<>(capacity);
            default -> throw new IllegalArgumentException("no such queue: " + Labels.of(contender));
        };
    }

    /** Puts the items in the best way that the queue offers. */
    static void putAll(BlockingQueue<Long> queue, List<Long> items) throws InterruptedException {
        if (queue instanceof dev.baton.queues.LinkedBlockingQueue<Long> linked) {
            linked.putAll(items);
        } else if (queue instanceof dev.baton.queues.ArrayBlockingQueue<Long> array) {
            array.putAll(items);
        } else {
            for (int i = 0; i < items.size(); i++) {
                queue.put(items.get(i));
            }
        }
    }
}
