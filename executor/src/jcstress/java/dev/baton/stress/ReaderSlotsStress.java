package dev.baton.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.baton.sync.ReentrantReadWriteLock;
import java.lang.reflect.Field;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;

/** The orderings in the read-write lock while it has readers in slots. Any outcome not listed fails. */
public final class ReaderSlotsStress {
    private static final Field SYNC;
    private static final Field SCORE;

    static {
        try {
            SYNC = ReentrantReadWriteLock.class.getDeclaredField("sync");
            SCORE = SYNC.getType().getSuperclass().getDeclaredField("score");
        } catch (ReflectiveOperationException renamed) {
            throw new LinkageError(renamed.getMessage(), renamed);
        }
        SYNC.setAccessible(true);
        SCORE.setAccessible(true);
    }

    private ReaderSlotsStress() {}

    /** Does at once what many overlapping reads would bring about. */
    private static void preferSlots(ReentrantReadWriteLock lock) {
        Waits.block(() -> SCORE.setInt(SYNC.get(lock), 1_000));
    }

    /** The reader's publishing races the writer's look at its slot. Then its release races the writer's parking. */
    @JCStressTest
    @Outcome(
            id = {"0, 0, 0", "1, 1, 0"},
            expect = ACCEPTABLE,
            desc = "Wholly before or after the write, and no hold is left")
    @State
    public static class ReadAndWrite {
        private final StartLine start = new StartLine();
        private final ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
        private int first;
        private int second;

        public ReadAndWrite() {
            preferSlots(lock);
        }

        @Actor
        public void write() {
            start.meet();
            lock.writeLock().lock();
            try {
                first = 1;
                second = 1;
            } finally {
                lock.writeLock().unlock();
            }
        }

        @Actor
        public void read(III_Result result) {
            start.meet();
            lock.readLock().lock();
            try {
                result.r1 = first;
                result.r2 = second;
            } finally {
                lock.readLock().unlock();
            }
        }

        @Arbiter
        public void count(III_Result result) {
            result.r3 = lock.getReadLockCount();
        }
    }
}
