package dev.baton.examples.compare.row;

import java.util.EnumSet;
import java.util.Set;

/** An implementation to measure. In a pool row, {@code JDK_ARRAY} and the like are the JDK's pool on that queue. */
public enum Contender {
    BATON,
    /** The namesake of the row's subject or, where there is none, the usual way to do its job with the JDK. */
    JDK,
    JDK_LINKED,
    JDK_ARRAY,
    JDK_TRANSFER,
    JDK_SYNCHRONOUS,
    STAMPED,
    /** With its default spin policy, {@code WAITING}. Each of the three policies is the best on some rows. */
    CONVERSANT,
    CONVERSANT_BLOCKING,
    CONVERSANT_SPINNING,
    JCTOOLS,
    JBOSS,
    JETTY,
    FORK_JOIN,
    NETTY,
    GUAVA,
    GUAVA_FORK_JOIN;

    private static final int FIRST_JDK_WHOSE_FORK_JOIN_POOL_SCHEDULES = 25;

    /** JCTools' queue cannot block, so it is only a reference. */
    public boolean isPeer() {
        return this != BATON && this != JCTOOLS;
    }

    /** Returns those who run the row on that JDK. Only Baton and its namesake have fair modes and other variants. */
    public static Set<Contender> of(Row row, int jdk) {
        Set<Contender> field = EnumSet.of(BATON, JDK);
        if (row.variant() == Variant.PLAIN) {
            field.addAll(
                    switch (row.subject()) {
                        case READ_WRITE_LOCK -> Set.of(STAMPED);
                        case LINKED, ARRAY -> otherQueues(row);
                        case POOL -> otherPools(row);
                        case SCHEDULED ->
                            jdk >= FIRST_JDK_WHOSE_FORK_JOIN_POOL_SCHEDULES ? Set.of(NETTY, FORK_JOIN) : Set.of(NETTY);
                        case KEYED -> Set.of(NETTY, GUAVA, GUAVA_FORK_JOIN);
                        case EVENT_LOOP -> Set.of(NETTY);
                        default -> Set.of();
                    });
        }
        return field;
    }

    private static Set<Contender> otherQueues(Row row) {
        if (!row.movesItems() && row.workload() != Workload.LATENCY) {
            return Set.of();
        }
        if (row.capacity() == Row.UNBOUNDED) {
            return Set.of(JDK_TRANSFER);
        }
        Set<Contender> others = EnumSet.of(row.subject() == Subject.LINKED ? JDK_ARRAY : JDK_LINKED);
        // The rest round a capacity up to a power of two, at least 2: with more room they would run another row.
        if (row.capacity() > 1 && Integer.bitCount(row.capacity()) == 1) {
            others.addAll(
                    switch (row.workload()) {
                        // A consumer that never sleeps has the least latency.
                        case LATENCY -> Set.of(CONVERSANT_SPINNING);
                        // Nobody waits inside the queue, so the blocking policy has nothing to offer.
                        case OFFER_POLL -> Set.of(CONVERSANT, CONVERSANT_SPINNING, JCTOOLS);
                        default -> Set.of(CONVERSANT, CONVERSANT_BLOCKING, CONVERSANT_SPINNING);
                    });
        }
        return others;
    }

    private static Set<Contender> otherPools(Row row) {
        // On JDK 17, cancelling a ForkJoinPool's task does not interrupt it.
        if (row.workload().metric == Metric.CPU || row.workload() == Workload.INTERRUPT) {
            return Set.of();
        }
        Set<Contender> others = EnumSet.of(JBOSS, JETTY, FORK_JOIN);
        if (row.runsShortTasks()) {
            others.addAll(Set.of(JDK_ARRAY, JDK_TRANSFER));
            // With no buffer, it can compete only where the submitter waits for each task anyway.
            if (row.workload() == Workload.SUBMIT_GET) {
                others.add(JDK_SYNCHRONOUS);
            }
        }
        return others;
    }
}
