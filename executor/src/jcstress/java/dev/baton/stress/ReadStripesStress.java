package dev.baton.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.baton.sync.ReentrantReadWriteLock;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;

/** The orderings in the read-write lock while it counts readers on stripes. Any outcome not listed fails. */
public final class ReadStripesStress {
    private static final Field SYNC;
    private static final Method SPREAD;

    static {
        try {
            SYNC = ReentrantReadWriteLock.class.getDeclaredField("sync");
            SPREAD = SYNC.getType().getDeclaredMethod("spread");
        } catch (ReflectiveOperationException renamed) {
            throw new LinkageError(renamed.getMessage(), renamed);
        }
        SYNC.setAccessible(true);
        SPREAD.setAccessible(true);
    }

    private ReadStripesStress() {}

    /** Does at once what a crowd of readers would bring about. */
    private static void spread(ReentrantReadWriteLock lock) {
        Waits.block(() -> SPREAD.invoke(SYNC.get(lock)));
    }

    /**
     * The reader's hold races the writer's freezing of the stripes. Then its spreading and its release to a stripe race
     * the writer's parking.
     */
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
            spread(lock);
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
                spread(lock);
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
