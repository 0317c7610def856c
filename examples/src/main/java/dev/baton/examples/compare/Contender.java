package dev.baton.examples.compare;

import java.util.EnumSet;
import java.util.Set;

/** An implementation to measure. In a pool row, {@code JDK_ARRAY} and the like are the JDK's pool on that queue. */
enum Contender {
    BATON,
    /** The namesake of the row's subject. For the pool, on the JDK's linked queue. */
    JDK,
    JDK_LINKED,
    JDK_ARRAY,
    JDK_TRANSFER,
    JDK_SYNCHRONOUS,
    CONVERSANT,
    JCTOOLS,
    JBOSS,
    JETTY,
    FORK_JOIN;

    /** JCTools' queue cannot block and ForkJoinPool has a target of its own, so neither can be a row's best peer. */
    boolean isPeer() {
        return this != BATON && this != JCTOOLS && this != FORK_JOIN;
    }

    /** Returns those who can run the row. Only Baton and its namesake have fair modes and the other variants. */
    static Set<Contender> of(Row row) {
        Set<Contender> field = EnumSet.of(BATON, JDK);
        if (row.variant() != Variant.PLAIN) {
            return field;
        }
        if (row.subject().isBufferedQueue() && (row.movesItems() || row.workload() == Workload.LATENCY)) {
            if (row.capacity() == Row.UNBOUNDED) {
                field.add(JDK_TRANSFER);
                return field;
            }
            field.add(row.subject() == Subject.LINKED ? JDK_ARRAY : JDK_LINKED);
            // Both round a capacity up to a power of two, at least 2: with more room they would run another row.
            if (row.capacity() > 1 && Integer.bitCount(row.capacity()) == 1) {
                field.add(CONVERSANT);
                if (row.workload() == Workload.OFFER_POLL) {
                    field.add(JCTOOLS);
                }
            }
        } else if (row.subject() == Subject.POOL && row.workload().metric != Metric.CPU) {
            field.addAll(Set.of(JBOSS, JETTY, FORK_JOIN));
            if (row.runsSmallTasks()) {
                field.addAll(Set.of(JDK_ARRAY, JDK_TRANSFER, JDK_SYNCHRONOUS));
            }
        }
        return field;
    }
}
