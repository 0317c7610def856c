package dev.baton.sync;

import dev.baton.sync.internal.Backoff;
import dev.baton.sync.internal.Parker;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.function.Predicate;

/**
 * Who holds a read-write lock. {@link ReadWriteSync} adds who must wait. One word has three parts: a <em>count</em> of
 * read holds, a {@code WRITER} bit, and a set of <em>groups</em>. While there are no groups, this is the usual lock, in
 * which a single compare-and-set checks for the other kind and takes a hold.
 *
 * <p>But readers on different processors would spend their time passing that word between caches. So where reads far
 * outnumber writes, a reader <em>joins</em> once, by adding its group to the word. From then on it only reads the word,
 * and <em>publishes</em> each hold in a {@link ReaderSlot} of its own, where a writer comes to look.
 *
 * <pre>
 * WRITER  groups  the word is
 * clear   any     open:     the holds are the count, and whatever those groups have published
 * set     some    closed:   one thread is looking through the slots, and the others wait for its result
 * set     none    written:  the count is the writer's own read holds; nobody else changes the word
 * </pre>
 *
 * <h2>Why a writer is alone</h2>
 *
 * <pre>
 * reader:  publish a hold;  read the word;            withdraw the hold unless the word is open, with its group
 * writer:  close the word;  read the groups' slots;   open the word again if any has a hold
 * </pre>
 *
 * <p>All four accesses are volatile, so at least one sees the other. A writer closes only a word that counts nothing, and
 * drops a group only while the word is closed and the group has no hold.
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // Only one thread changes a slot, or a word that is not open.
abstract class ReadWriteState extends AbstractQueuedSynchronizer {
    private static final long serialVersionUID = 1;

    private static final long WRITER = 1L << 31;
    private static final long COUNT = WRITER - 1;
    private static final long GROUPS = ~(WRITER | COUNT);

    /** How long a writer keeps the word closed for readers to leave. Queueing at once would soon have everyone parked. */
    private static final long DRAIN_NANOS = 5_000;

    /** What a write or a join takes from the {@link #score}: about as many reads as it takes for slots to repay it. */
    private static final int READS_PER_VISIT = 16;

    private static final int SCORE_FOR_SLOTS = 128;
    static final int HIGHEST_SCORE = 1024;

    private static final AtomicLong IDS = new AtomicLong();
    private static final AtomicLongFieldUpdater<ReadWriteState> WORD =
            AtomicLongFieldUpdater.newUpdater(ReadWriteState.class, "word");
    private static final Predicate<ReadWriteState> DRAINS = ReadWriteState::tryDrain;
    private static final Predicate<ReadWriteState> IS_SETTLED = state -> !isClosed(state.word);

    static {
        ReaderSlot.load();
    }

    private final long id = IDS.incrementAndGet();
    private final ReadHolds readHolds = new ReadHolds(id);
    private volatile long word;

    /** How far reads have outweighed writes lately. Plain: it only decides where a reader tries first. */
    int score;

    // Writing.

    /** Does not read the word first, which would take a tenth as long again. */
    final boolean tryBecomeWriterQuickly() {
        return getExclusiveOwnerThread() == null && WORD.compareAndSet(this, 0, WRITER) && becomeWriter();
    }

    /** Fails if there is any hold, even the caller's own. */
    final boolean tryBecomeWriter(boolean maySpin) {
        for (long seen = settledWord(); (seen & ~GROUPS) == 0; seen = settledWord()) {
            if (WORD.compareAndSet(this, seen, seen | WRITER)) {
                boolean drained = seen == 0;
                try {
                    drained = drained || tryDrain() || (maySpin && Backoff.spinBriefly(this, DRAINS, DRAIN_NANOS));
                } finally {
                    if (!drained) {
                        word &= ~WRITER;
                    }
                }
                return drained && becomeWriter();
            }
        }
        return false;
    }

    /** Drops groups from the closed word, up to the first that has a hold. If none is left, the word is now written. */
    private boolean tryDrain() {
        long seen = word;
        long left = seen & GROUPS;
        while (left != 0 && ReaderSlot.publishedHolds(id, Long.lowestOneBit(left)) == 0) {
            left -= Long.lowestOneBit(left);
        }
        if ((WRITER | left) != seen) {
            word = WRITER | left;
        }
        return left == 0;
    }

    private boolean becomeWriter() {
        setExclusiveOwnerThread(Thread.currentThread());
        addToScore(-READS_PER_VISIT);
        return true;
    }

    /** The writer gives up the word. Its record of its read holds is left alone, even if they go too. */
    final void stopWriting(boolean keepsReadHolds) {
        if (!keepsReadHolds) {
            int unused =
                    readHolds.count(); // May allocate, but then will not when they are restored, which must not fail.
        }
        setExclusiveOwnerThread(null); // Before the word, or it could erase the next owner.
        word = keepsReadHolds ? word - WRITER : 0;
    }

    /** The writer takes back the read holds that it gave up with the word. */
    final void restoreReadHolds() {
        word = WRITER + readHolds.count();
    }

    // Reading.

    /** Tries only the two commonest cases of {@link #tryAddReadHold}, and so is small enough to compile into callers. */
    final boolean tryAddReadHoldQuickly() {
        if (score < SCORE_FOR_SLOTS) {
            return word == 0 && tryBecomeFirstReader(0);
        }
        ReaderSlot slot = ReaderSlot.own(id);
        return slot != null && slot.published == 0 && tryPublish(slot);
    }

    /** Fails only if another thread is the writer. */
    final boolean tryAddReadHold() {
        return (score >= SCORE_FOR_SLOTS && tryReadInSlot()) || tryReadInWord();
    }

    /** Returns whether a queued writer may now get in. Throws if the caller has no hold. */
    final boolean releaseReadHold() {
        ReaderSlot slot = readHolds.isFirstReader() ? null : ReaderSlot.own(id);
        if (slot == null || slot.published != id) {
            return releaseInWord();
        }
        if (slot.reentries > 0) {
            slot.reentries--;
            return false;
        }
        slot.published = 0;
        // It cannot know whether it was the last. A writer that queues after this look finds the slot empty.
        return hasQueuedThreads();
    }

    // Reading in the word.

    private boolean tryBecomeFirstReader(long uncounted) {
        if (!WORD.compareAndSet(this, uncounted, uncounted + 1)) {
            return false;
        }
        readHolds.recordFirst();
        addToScore(1);
        return true;
    }

    private boolean tryReadInWord() {
        long seen = settledWord();
        if (excludesCaller(seen)) {
            return false;
        }
        if ((seen & ~GROUPS) == 0 && tryBecomeFirstReader(seen)) {
            return true;
        }
        // Recorded before it is taken: recording can run out of memory, and nobody could release such a hold.
        readHolds.increment();
        boolean acquired = false;
        try {
            acquired = tryRaiseCount(seen);
            return acquired;
        } finally {
            if (!acquired) {
                readHolds.decrement();
            }
        }
    }

    private boolean tryRaiseCount(long firstSeen) {
        addToScore(1);
        for (long seen = firstSeen; !excludesCaller(seen); seen = settledWord()) {
            checkRoom(seen & COUNT);
            if (WORD.compareAndSet(this, seen, seen + 1)) {
                return true;
            }
        }
        return false;
    }

    private boolean releaseInWord() {
        readHolds.decrement();
        while (true) {
            long seen = settledWord();
            if (WORD.compareAndSet(this, seen, seen - 1)) {
                return (seen & ~GROUPS) == 1;
            }
        }
    }

    // Reading in a slot.

    /** Fails if the word is written, or the caller has no slot for this lock. */
    private boolean tryReadInSlot() {
        ReaderSlot slot = ReaderSlot.ownOrNew(id);
        if (slot == null || (slot.published != 0 && slot.published != id)) {
            return false;
        }
        if (slot.published == id) {
            checkRoom(slot.reentries + 1L);
            slot.reentries++;
            return true;
        }
        while (!tryPublish(slot)) {
            long seen = settledWord();
            if (isWritten(seen)) {
                return false;
            }
            if ((seen & slot.group) == 0 && WORD.compareAndSet(this, seen, seen | slot.group)) {
                addToScore(slot.uses - READS_PER_VISIT);
                slot.uses = 0;
            }
        }
        return true;
    }

    /** It also looks first, or readers that are kept out would make a writer's tries fail. */
    private boolean tryPublish(ReaderSlot slot) {
        if (!admits(slot)) {
            return false;
        }
        slot.uses++;
        slot.published = id;
        if (admits(slot)) {
            return true;
        }
        slot.published = 0;
        // A writer may have seen that hold, and queued.
        wakeAfterRelease();
        return false;
    }

    private boolean admits(ReaderSlot slot) {
        return (word & (WRITER | slot.group)) == slot.group;
    }

    private void addToScore(long reads) {
        score = (int) Math.max(0, Math.min(score + reads, HIGHEST_SCORE));
    }

    // The word.

    /** Returns the word once it is open or written. It stays closed for long only if its closer loses the processor. */
    private long settledWord() {
        long seen = word;
        for (; isClosed(seen); seen = word) {
            if (!Backoff.spinBriefly(this, IS_SETTLED, 2 * DRAIN_NANOS)) {
                Parker.parkNanos(this, DRAIN_NANOS);
            }
        }
        return seen;
    }

    private static boolean isClosed(long seen) {
        return (seen & WRITER) != 0 && (seen & GROUPS) != 0;
    }

    private static boolean isWritten(long seen) {
        return (seen & ~COUNT) == WRITER;
    }

    private boolean excludesCaller(long seen) {
        return isWritten(seen) && !isHeldExclusively();
    }

    static void checkRoom(long holds) {
        if (holds == Integer.MAX_VALUE) {
            throw new Error("Maximum lock count exceeded");
        }
    }

    // Inspection.

    @Override
    protected final boolean isHeldExclusively() {
        return getExclusiveOwnerThread() == Thread.currentThread();
    }

    final boolean isWritten() {
        return isWritten(word);
    }

    final boolean hasJoinedReaders() {
        return (word & GROUPS) != 0;
    }

    final int ownReadHolds() {
        ReaderSlot slot = ReaderSlot.own(id);
        long holds = slot == null ? 0 : slot.publishedHolds(id);
        return saturate((word & COUNT) == 0 ? holds : holds + readHolds.count());
    }

    /** Closes the word meanwhile, or it could miss both of two readers whose holds overlap. */
    final int totalReadHolds() {
        long seen = settledWord();
        while ((seen & GROUPS) != 0 && !WORD.compareAndSet(this, seen, seen | WRITER)) {
            seen = settledWord();
        }
        long holds = seen & COUNT;
        if ((seen & GROUPS) != 0) {
            try {
                holds += ReaderSlot.publishedHolds(id, seen & GROUPS);
            } finally {
                word = seen;
            }
        }
        return saturate(holds);
    }

    private static int saturate(long holds) {
        return (int) Math.min(holds, Integer.MAX_VALUE);
    }
}
