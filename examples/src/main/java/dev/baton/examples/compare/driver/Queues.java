package dev.baton.examples.compare.driver;

import com.conversantmedia.util.concurrent.DisruptorBlockingQueue;
import com.conversantmedia.util.concurrent.SpinPolicy;
import dev.baton.examples.compare.row.Contender;
import dev.baton.examples.compare.row.Labels;
import dev.baton.examples.compare.row.Row;
import dev.baton.examples.compare.row.Subject;
import dev.baton.examples.compare.row.Variant;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import org.jctools.queues.MpmcArrayQueue;

/** Makes a contender's queue. All but JCTools' are blocking queues. */
final class Queues {
    private Queues() {}

    static Queue<Item> create(Row row, Contender contender) {
        int capacity = row.capacity();
        boolean fair = row.variant() == Variant.FAIR;
        return switch (contender) {
            case BATON ->
                switch (row.subject()) {
                    case LINKED -> new dev.baton.queues.LinkedBlockingQueue<>(capacity);
                    case ARRAY -> new dev.baton.queues.ArrayBlockingQueue<>(capacity, fair);
                    case PRIORITY -> new dev.baton.queues.PriorityBlockingQueue<>();
                    case DELAY -> new dev.baton.queues.DelayQueue<>();
                    case DEQUE -> new dev.baton.queues.LinkedBlockingDeque<>(capacity);
                    default -> new dev.baton.queues.SynchronousQueue<>(fair);
                };
            case JDK ->
                switch (row.subject()) {
                    case LINKED -> new LinkedBlockingQueue<>(capacity);
                    case ARRAY -> new ArrayBlockingQueue<>(capacity, fair);
                    case PRIORITY -> new PriorityBlockingQueue<>();
                    case DELAY -> new DelayQueue<>();
                    case DEQUE -> new LinkedBlockingDeque<>(capacity);
                    default -> new SynchronousQueue<>(fair);
                };
            case JDK_LINKED -> create(row.on(Subject.LINKED), Contender.JDK);
            case JDK_ARRAY -> create(row.on(Subject.ARRAY), Contender.JDK);
            case JDK_TRANSFER -> new LinkedTransferQueue<>();
            case CONVERSANT -> new DisruptorBlockingQueue<>(capacity, SpinPolicy.WAITING);
            case CONVERSANT_BLOCKING -> new DisruptorBlockingQueue<>(capacity, SpinPolicy.BLOCKING);
            case CONVERSANT_SPINNING -> new DisruptorBlockingQueue<>(capacity, SpinPolicy.SPINNING);
            case JCTOOLS -> new MpmcArrayQueue<>(capacity);
            default -> throw new IllegalArgumentException("no such queue: " + Labels.of(contender));
        };
    }

    /** Puts the items in the best way that the queue offers. */
    static void putAll(BlockingQueue<Item> queue, List<Item> items) throws InterruptedException {
        if (queue instanceof dev.baton.queues.LinkedBlockingQueue<Item> linked) {
            linked.putAll(items);
        } else if (queue instanceof dev.baton.queues.ArrayBlockingQueue<Item> array) {
            array.putAll(items);
        } else {
            for (int i = 0; i < items.size(); i++) {
                queue.put(items.get(i));
            }
        }
    }
}
