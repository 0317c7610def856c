package dev.baton.sync;

import dev.baton.sync.internal.Backoff;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.function.Predicate;

/**
 * Who holds a read-write lock. {@link ReadWriteSync} adds who must wait. One word has three parts: a <em>count</em> of
 * read holds, a {@code WRITER} bit, and a set of <em>groups</em>. While there are no groups, this is the usual lock, in
 * which a single compare-and-set checks for the other kind and takes a hold.
 *
 * <p>But readers on different processors would spend their time passing that word between caches. So where readers meet
 * and writes lie far apart, a reader <em>joins</em> once, by adding its group to the word. From then on it only reads the word,
 * and <em>publishes</em> each hold in a {@link ReaderSlot} of its own, where a writer comes to look.
 *
 * <pre>
 * WRITER  groups  the word is
 * clear   any     open:     the holds are the count, and whatever those groups have published
 * set     some    closed:   a writer is looking through the slots; its stamp stands in place of a count of 0
 * set     none    written:  the count is the writer's own read holds; nobody else changes the word
 * </pre>
 *
 * <h2>Why a writer is alone</h2>
 *
 * <pre>
 * reader:  publish a hold;  read the word;           withdraw the hold unless the word is open, with its group
 * writer:  close the word;  read the groups' slots;  if none has a hold, change the word from closed to written
 * </pre>
 *
 * <p>All four accesses are volatile, so at least one sees the other. Closing takes no hold, so anybody may open the word
 * again, instead of waiting for a writer that has lost its processor meanwhile. That writer's last step then fails, since a later
 * closing has another stamp.
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // Only its own thread changes a slot, and only the writer a written word.
abstract class ReadWriteState extends AbstractQueuedSynchronizer {
    private static final long serialVersionUID = 1;

    private static final long WRITER = 1L << 31;
    private static final long COUNT = WRITER - 1;
    private static final long GROUPS = ~(WRITER | COUNT);

    /**
     * How long one thread waits for another to leave before it queues. If each clash parked a thread, they would soon all be
     * parked but one.
     */
    static final long SPIN_NANOS = 5_000;

    // The score counts in reads, each of which takes about this long when two processors share the work.
    private static final int NANOS_PER_READ = 8;
    private static final int WRITE_COST = 128;
    private static final int JOIN_COST = 16;
    static final int HIGHEST_SCORE = 32 * WRITE_COST;

    /** Enough for the time between two clashes while one thread runs and another stands back. */
    private static final int MOST_FOR_A_CLASH = 64 * WRITE_COST;

    /** So low that one clash does not make up for dense writes. */
    private static final int LOWEST_SCORE = -2 * MOST_FOR_A_CLASH;

    private static final AtomicLong IDS = new AtomicLong();
    private static final AtomicLongFieldUpdater<ReadWriteState> WORD =
            AtomicLongFieldUpdater.newUpdater(ReadWriteState.class, "word");
    private static final AtomicIntegerFieldUpdater<ReadWriteState> STAMPS =
            AtomicIntegerFieldUpdater.newUpdater(ReadWriteState.class, "stamps");
    private static final Predicate<ReadWriteState> SLOTS_ARE_EMPTY = ReadWriteState::slotsAreEmpty;
    private static final Predicate<ReadWriteState> IS_SETTLED = ReadWriteState::isSettled;

    static {
        ReaderSlot.load();
    }

    private final long id = IDS.incrementAndGet();
    private final ReadHolds readHolds = new ReadHolds(id);
    private volatile long word;

    /** Wraps round only after 2^31 closings, all of which a writer would have to sleep through. */
    @SuppressWarnings("UnusedVariable") // Its updater reads it.
    private volatile int stamps;

    /**
     * Whether threads gain by running side by side. A write costs them about a microsecond in cache misses, so it takes that
     * much work between writes. Reads count as work, unless they are alone in the word, and so does the time between clashes.
     * Plain, like {@link #lastClashTime}: only speed depends on it.
     */
    int score = -WRITE_COST;

    private int lastClashTime;

    // Writing.

    /** Does not read the word first, which would take a tenth as long again. */
    final boolean tryBecomeWriterQuickly() {
        return getExclusiveOwnerThread() == null && tryWriteOver(0);
    }

    /** Fails if there is any hold, even the caller's own. It looks first, or repeated tries would keep readers out. */
    final boolean tryBecomeWriter() {
        for (long seen = settledWord(); (seen & ~GROUPS) == 0 && publishedHolds(seen) == 0; seen = settledWord()) {
            long closed = closedForm(seen);
            if (findsHoldOnClosing(seen, closed)) {
                // No retry: the reader may withdraw and publish again, so only a spin would make this loop end.
                return false;
            }
            if (tryWriteOver(closed)) {
                return true;
            }
        }
        return false;
    }

    /** Lets readers leave their slots. It tries once, since they might undo every closing unless the caller queues. */
    final boolean tryBecomeWriterSoon() {
        long seen = settledWord();
        if ((seen & ~GROUPS) != 0) {
            return false;
        }
        long closed = closedForm(seen);
        return !findsHoldOnClosing(seen, closed) && tryWriteOver(closed);
    }

    /** A word with no groups needs no closing. */
    private long closedForm(long open) {
        return open == 0 ? 0 : open | WRITER | (STAMPS.incrementAndGet(this) & COUNT);
    }

    /** If so, opens the word again. If it could not be closed, no write over {@code closed} will succeed. */
    private boolean findsHoldOnClosing(long open, long closed) {
        if (open == 0 || !WORD.compareAndSet(this, open, closed)) {
            return false;
        }
        // The spin also keeps a writer's tries from each meeting a hold that the last one made a reader publish again.
        if (slotsAreEmpty() || Backoff.spinBriefly(this, SLOTS_ARE_EMPTY, SPIN_NANOS)) {
            return false;
        }
        WORD.compareAndSet(this, closed, open);
        return true;
    }

    /** Makes no call that goes deeper than the compare-and-set, or a stack overflow could leave the lock held. */
    private boolean tryWriteOver(long expected) {
        if (!WORD.compareAndSet(this, expected, WRITER)) {
            return false;
        }
        setExclusiveOwnerThread(Thread.currentThread());
        score = Math.max(LOWEST_SCORE, score - WRITE_COST);
        return true;
    }

    /** The writer gives up the word. Its record of its read holds is left alone, even if they go too. */
    final void stopWriting(boolean keepsReadHolds) {
        setExclusiveOwnerThread(null); // Before the word, or it could erase the next owner.
        word = keepsReadHolds ? word - WRITER : 0;
    }

    /** The writer takes back the read holds that it gave up with the word. */
    final void restoreReadHolds() {
        word = WRITER + readHolds.count();
    }

    /** Allocates now what {@link #restoreReadHolds} needs, since that must not fail. */
    final void prepareToRestoreReadHolds() {
        int unused = readHolds.count();
    }

    // Reading.

    /** Tries only the two commonest cases of {@link #tryAddReadHold}, and so is small enough to compile into callers. */
    final boolean tryAddReadHoldQuickly() {
        if (!favoursSharing()) {
            return word == 0 && tryBecomeFirstReader(0);
        }
        ReaderSlot slot = ReaderSlot.own(id);
        return slot != null && slot.published == 0 && tryPublish(slot);
    }

    /** Fails only if another thread is the writer. */
    final boolean tryAddReadHold() {
        return (favoursSharing() && tryReadInSlot()) || tryReadInWord();
    }

    /** Reports only a release that may let a writer in: readers keep nobody else waiting. */
    @Override
    protected final boolean tryReleaseShared(int unused) {
        ReaderSlot slot = readHolds.isFirstReader() ? null : ReaderSlot.own(id);
        if (slot == null || slot.published != id) {
            return releaseInWord();
        }
        if (slot.reentries > 0) {
            slot.reentries--;
            return false;
        }
        slot.published = 0;
        // A writer that comes first after this look finds the slot empty. A reader that is still in will look in turn.
        return isFirstWaiterExclusive() && slotsAreEmpty();
    }

    // Reading in the word.

    private boolean tryBecomeFirstReader(long uncounted) {
        if (!WORD.compareAndSet(this, uncounted, uncounted + 1)) {
            return false;
        }
        readHolds.recordFirst();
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
        // Never closed, while it counts a hold.
        return (WORD.getAndAdd(this, -1) & ~GROUPS) == 1;
    }

    // Reading in a slot.

    /** Fails if the word is written, or the caller has no slot for this lock. */
    private boolean tryReadInSlot() {
        ReaderSlot slot = ReaderSlot.ownOrNew(id);
        if (slot == null || (slot.published != 0 && slot.published != id)) {
            return false;
        }
        if (slot.published == id) {
            checkRoom(slot.reentries + 1);
            slot.reentries++;
            return true;
        }
        while (!tryPublish(slot)) {
            long seen = settledWord();
            if (isWritten(seen)) {
                return false;
            }
            if ((seen & slot.group) == 0 && WORD.compareAndSet(this, seen, seen | slot.group)) {
                addToScore(slot.uses - JOIN_COST);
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

    // The score.

    final boolean favoursSharing() {
        return score > 0;
    }

    /** The caller has been kept out. Only then is the clock read, which would double the cost of an uncontended hold. */
    final void noteClash() {
        int before = lastClashTime;
        int now = (int) System.nanoTime();
        lastClashTime = now;
        addToScore(Math.min(Integer.toUnsignedLong(now - before) / NANOS_PER_READ, MOST_FOR_A_CLASH));
    }

    private void addToScore(long reads) {
        score = (int) Math.max(LOWEST_SCORE, Math.min(score + reads, HIGHEST_SCORE));
    }

    // The word.

    /** Returns the word, open or written. If it is closed, gives the writer a moment to finish, and then opens it. */
    private long settledWord() {
        long seen = word;
        if (isClosed(seen)) {
            Backoff.spinBriefly(this, IS_SETTLED, 2 * SPIN_NANOS);
            for (seen = word; isClosed(seen); seen = word) {
                WORD.compareAndSet(this, seen, seen & GROUPS);
            }
        }
        return seen;
    }

    private boolean isSettled() {
        return !isClosed(word);
    }

    private boolean slotsAreEmpty() {
        return publishedHolds(word) == 0;
    }

    private long publishedHolds(long seen) {
        return ReaderSlot.publishedHolds(id, seen & GROUPS);
    }

    private static long countOf(long seen) {
        return isClosed(seen) ? 0 : seen & COUNT;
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

    final int ownReadHolds() {
        ReaderSlot slot = ReaderSlot.own(id);
        long holds = slot == null ? 0 : slot.publishedHolds(id);
        return saturate(countOf(word) == 0 ? holds : holds + readHolds.count());
    }

    /** Counts every hold that lasts throughout the call. Of those that come or go meanwhile, it may count any. */
    final int totalReadHolds() {
        long seen = word;
        return saturate(countOf(seen) + publishedHolds(seen));
    }

    private static int saturate(long holds) {
        return (int) Math.min(holds, Integer.MAX_VALUE);
    }
}
