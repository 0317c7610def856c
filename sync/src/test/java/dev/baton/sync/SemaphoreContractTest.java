package dev.baton.sync;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.baton.testing.Background;
import dev.baton.testing.Serialization;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.Executable;

class SemaphoreContractTest {
    private static final class Exposed extends Semaphore {
        private static final long serialVersionUID = 1;

        Exposed(int permits, boolean fair) {
            super(permits, fair);
        }

        void reduce(int reduction) {
            reducePermits(reduction);
        }

        Collection<Thread> queued() {
            return getQueuedThreads();
        }
    }

    private static Background<Void> queueFor(Semaphore semaphore, int permits) {
        return Background.run(() -> semaphore.acquire(permits)).awaitBlocked();
    }

    @Contract
    void everyFormTakesItsPermits(boolean fair) throws Exception {
        Semaphore semaphore = new Semaphore(13, fair);
        semaphore.acquire();
        semaphore.acquire(2);
        semaphore.acquireUninterruptibly();
        semaphore.acquireUninterruptibly(2);
        assertThat(semaphore.tryAcquire()).isTrue();
        assertThat(semaphore.tryAcquire(2)).isTrue();
        assertThat(semaphore.tryAcquire(0, DAYS)).isTrue();
        assertThat(semaphore.tryAcquire(2, 0, DAYS)).isTrue();
        assertThat(semaphore.tryAcquire(2)).isFalse();
        assertThat(semaphore.tryAcquire(2, 1, MILLISECONDS)).isFalse();
        assertThat(semaphore.availablePermits()).isOne();
        assertThat(semaphore.toString()).endsWith("[Permits = 1]");
        assertThat(semaphore.isFair()).isEqualTo(fair);
        assertThat(new Semaphore(1).isFair()).isFalse();
    }

    @Contract
    void negativeCountsAreRefused() {
        Exposed semaphore = new Exposed(1, false);
        Stream.<Executable>of(
                        () -> semaphore.acquire(-1),
                        () -> semaphore.acquireUninterruptibly(-1),
                        () -> semaphore.tryAcquire(-1),
                        () -> semaphore.tryAcquire(-1, 1, DAYS),
                        () -> semaphore.release(-1),
                        () -> semaphore.reduce(-1))
                .forEach(call -> assertThrows(IllegalArgumentException.class, call));
        assertThat(semaphore.availablePermits()).isOne();
    }

    @Contract
    void theCountNeverWraps() {
        Exposed full = new Exposed(Integer.MAX_VALUE, false);
        assertThatThrownBy(full::release).isExactlyInstanceOf(Error.class).hasMessage("Maximum permit count exceeded");
        assertThat(full.availablePermits()).isEqualTo(Integer.MAX_VALUE);
        Exposed owing = new Exposed(Integer.MIN_VALUE, false);
        assertThatThrownBy(() -> owing.reduce(1))
                .isExactlyInstanceOf(Error.class)
                .hasMessage("Permit count underflow");
        assertThat(owing.availablePermits()).isEqualTo(Integer.MIN_VALUE);
    }

    @Contract
    void drainingLeavesZeroFromEitherSide() {
        Exposed semaphore = new Exposed(3, false);
        assertThat(semaphore.drainPermits()).isEqualTo(3);
        assertThat(semaphore.drainPermits()).isZero();
        semaphore.reduce(2);
        assertThat(semaphore.tryAcquire(0)).isFalse();
        assertThat(semaphore.drainPermits()).isEqualTo(-2);
        assertThat(semaphore.availablePermits()).isZero();
    }

    @Contract
    void oneReleaseWakesAsManyWaitersAsItCanServe(boolean fair) {
        Exposed semaphore = new Exposed(0, fair);
        List<Background<Void>> served = List.of(queueFor(semaphore, 1), queueFor(semaphore, 2), queueFor(semaphore, 1));
        Background<Void> last = queueFor(semaphore, 1);
        assertThat(semaphore.getQueueLength()).isEqualTo(4);
        semaphore.release(4);
        served.forEach(Background::result);
        assertThat(semaphore.queued()).containsExactly(last.thread());
        assertThat(semaphore.hasQueuedThreads()).isTrue();
        semaphore.release();
        last.result();
        assertThat(semaphore.hasQueuedThreads()).isFalse();
    }

    @Contract
    void aLargeRequestThatGivesUpLetsASmallOneThrough(boolean fair) {
        Semaphore semaphore = new Semaphore(0, fair);
        Background<Void> large = queueFor(semaphore, 2);
        Background<Void> small = queueFor(semaphore, 1);
        semaphore.release();
        large.thread().interrupt();
        assertThat(large.failure()).isInstanceOf(InterruptedException.class);
        small.result();
        assertThat(semaphore.availablePermits()).isZero();
    }

    @Contract
    void aRequestForNothingPassesOnceItIsFirst() {
        Semaphore semaphore = new Semaphore(0, true);
        List<Background<Void>> waiters = List.of(queueFor(semaphore, 1), queueFor(semaphore, 0));
        semaphore.release();
        waiters.forEach(Background::result);
    }

    @Contract
    void onlyTheUntimedAttemptOvertakesOnAFairSemaphore(boolean fair) throws Exception {
        Semaphore semaphore = new Semaphore(2, fair);
        Background<Void> large = queueFor(semaphore, 3);
        assertThat(semaphore.tryAcquire(0, DAYS)).isEqualTo(!fair);
        assertThat(semaphore.tryAcquire()).isTrue();
        semaphore.release(3);
        large.result();
    }

    @Contract
    void interruptsEndOnlyTheInterruptibleForms(boolean fair) {
        Semaphore semaphore = new Semaphore(1, fair);
        for (Executable call : List.<Executable>of(semaphore::acquire, () -> semaphore.tryAcquire(1, DAYS))) {
            Thread.currentThread().interrupt();
            assertThrows(InterruptedException.class, call);
            assertThat(Thread.interrupted()).isFalse();
        }
        Background<Boolean> waiter = Background.call(() -> {
                    Thread.currentThread().interrupt();
                    semaphore.acquireUninterruptibly(2);
                    return Thread.interrupted();
                })
                .awaitBlocked();
        semaphore.release();
        assertThat(waiter.result()).isTrue();
    }

    @Contract
    void aSerializedSubclassKeepsPermitsAndFairnessButNoWaiters(boolean fair) throws Exception {
        Exposed semaphore = new Exposed(2, fair);
        Background<Void> waiter = queueFor(semaphore, 3);
        Exposed copy = Serialization.copy(semaphore);
        assertThat(copy.isFair()).isEqualTo(fair);
        assertThat(copy.hasQueuedThreads()).isFalse();
        assertThat(copy.drainPermits()).isEqualTo(2);
        semaphore.release();
        waiter.result();
    }

    @Contract
    void neverAdmitsMoreThreadsThanPermits(boolean fair) {
        Semaphore semaphore = new Semaphore(2, fair);
        AtomicInteger inside = new AtomicInteger();
        List<Background<Void>> threads = Stream.generate(() -> Background.run(() -> {
                    for (int round = 0; round < 1_000; round++) {
                        int permits = 1 + round % 2;
                        semaphore.acquire(permits);
                        assertThat(inside.addAndGet(permits)).isLessThanOrEqualTo(2);
                        inside.addAndGet(-permits);
                        semaphore.release(permits);
                    }
                }))
                .limit(4)
                .toList();
        threads.forEach(Background::result);
        assertThat(semaphore.availablePermits()).isEqualTo(2);
    }

    /** Waits this short and this many mostly end before they park. */
    @Contract
    void aBusyBufferLosesNoPermitNorWakeUp(boolean fair) {
        Semaphore free = new Semaphore(3, fair);
        Semaphore filled = new Semaphore(0, fair);
        Stream.of(false, true, false, true)
                .flatMap(timed -> Stream.of(pass(free, filled, timed), pass(filled, free, timed)))
                .toList()
                .forEach(Background::result);
        assertThat(free.availablePermits()).isEqualTo(3);
        assertThat(filled.availablePermits()).isZero();
        assertThat(free.getQueueLength() + filled.getQueueLength()).isZero();
    }

    private static Background<Void> pass(Semaphore from, Semaphore to, boolean timed) {
        return Background.run(() -> {
            for (int round = 0; round < 3_000; round++) {
                if (timed) {
                    assertThat(from.tryAcquire(1, DAYS)).isTrue();
                } else {
                    from.acquire();
                }
                to.release();
            }
        });
    }
}
