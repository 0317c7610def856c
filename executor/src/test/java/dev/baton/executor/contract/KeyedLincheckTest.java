package dev.baton.executor.contract;

import dev.baton.executor.internal.lane.Host;
import dev.baton.executor.internal.lane.LaneLimits;
import dev.baton.executor.internal.lane.Lanes;
import dev.baton.executor.internal.lane.Slice;
import dev.baton.executor.internal.monitor.Ending;
import dev.baton.testing.ModelChecking;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Model-checks a lane: each accepted job ends once, alone and in order, and the lane then goes. */
@Tag("lincheck")
class KeyedLincheckTest {
    private static final int INTERLEAVINGS = 80;

    @Test
    void noJobIsLostAsTheLaneEmptiesOrIsHandedOver() {
        ModelChecking.explore(Accepting.class, INTERLEAVINGS, "submitTwoAndWork", "submitOneAndWork");
    }

    @Test
    void aRejectedTurnCostsNoOtherSubmitterItsJob() {
        ModelChecking.explore(RejectingEveryOther.class, INTERLEAVINGS, "submitTwoAndWork", "submitOneAndWork");
    }

    @Test
    void noJobIsLostWhenAnotherThreadOffersTheNextTurn() {
        ModelChecking.explore(OfferingLater.class, INTERLEAVINGS, "submitTwoAndWork", "submitOneAndWork");
    }

    @Test
    void aDroppedTurnEndsEachJobOnce() {
        ModelChecking.explore(Accepting.class, INTERLEAVINGS, "submitTwoAndWork", "submitOneAndDrop");
    }

    /** Two threads that submit and then act as the executor. A turn runs one job, so that lanes change hands. */
    public static class Accepting implements Host {
        private final Lanes lanes =
                new Lanes(this, new LaneLimits(this, LaneLimits.NONE, LaneLimits.NONE, LaneLimits.NEVER_BLOCKS), 1);
        private final AtomicReferenceArray<Runnable> turns = new AtomicReferenceArray<>(8);
        private final AtomicInteger offered = new AtomicInteger();
        private final AtomicInteger unended = new AtomicInteger();
        private final AtomicInteger running = new AtomicInteger();
        private final AtomicInteger threadsDone = new AtomicInteger();
        private volatile boolean broken;
        private boolean secondHasRun;

        public void submitTwoAndWork() {
            submit(() -> expect(!secondHasRun));
            submit(() -> secondHasRun = true);
            finish(/* drops= */ false);
        }

        public void submitOneAndWork() {
            submit(() -> {});
            finish(/* drops= */ false);
        }

        public void submitOneAndDrop() {
            submit(() -> {});
            finish(/* drops= */ true);
        }

        private void submit(Runnable job) {
            try {
                lanes.submit("key", job);
                unended.incrementAndGet();
            } catch (RejectedExecutionException rejected) {
                // If the job runs all the same, the count ends below zero.
            }
        }

        private void finish(boolean drops) {
            takeTurns(drops);
            if (threadsDone.incrementAndGet() == 2) {
                takeTurns(/* drops= */ false);
                if (broken || unended.get() != 0) {
                    throw new IllegalStateException();
                }
            }
        }

        private void takeTurns(boolean drops) {
            for (int index = 0; index < offered.get(); index++) {
                Runnable turn = turns.getAndSet(index, null);
                if (turn != null && drops) {
                    ((Future<?>) turn).cancel(false);
                } else if (turn != null) {
                    turn.run();
                }
            }
        }

        private void expect(boolean holds) {
            if (!holds) {
                broken = true;
            }
        }

        @Override
        public void execute(Runnable turn) {
            turns.set(offered.getAndIncrement(), turn);
        }

        @Override
        public Slice slice() {
            return new Slice(1, 0);
        }

        @Override
        public Ending run(Runnable job) {
            expect(running.incrementAndGet() == 1);
            job.run();
            running.decrementAndGet();
            unended.decrementAndGet();
            return Ending.RETURNED;
        }

        @Override
        public void cancel(Runnable job) {
            unended.decrementAndGet();
        }

        @Override
        public boolean isShutdown() {
            return false;
        }

        @Override
        public boolean isStopped(boolean interrupted) {
            return false;
        }

        @Override
        public boolean isCallerAWorker() {
            return false;
        }
    }

    /** The same over an executor that may block, so that a later turn is offered by whichever thread comes to it. */
    public static final class OfferingLater extends Accepting {
        @Override
        public boolean withoutBlocking(Runnable offer) {
            execute(offer);
            return true;
        }
    }

    /** The same over an executor that rejects the first turn, the third, and so on. */
    public static final class RejectingEveryOther extends Accepting {
        private final AtomicInteger calls = new AtomicInteger();

        @Override
        public void execute(Runnable turn) {
            if (calls.getAndIncrement() % 2 == 0) {
                throw new RejectedExecutionException();
            }
            super.execute(turn);
        }
    }
}
