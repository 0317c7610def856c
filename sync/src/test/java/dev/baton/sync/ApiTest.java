package dev.baton.sync;

import static dev.baton.testing.ApiParity.assertSameApi;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.testing.ApiParity;
import dev.baton.testing.FromScratch;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

/** The rules for the module as a whole, and proof that each check can fail. */
class ApiTest {
    @Test
    void everyClassHasTheApiOfItsNamesake() {
        assertSameApi(AbstractQueuedSynchronizer.class, java.util.concurrent.locks.AbstractQueuedSynchronizer.class);
        assertSameApi(ReentrantLock.class, java.util.concurrent.locks.ReentrantLock.class);
        assertSameApi(ReentrantReadWriteLock.class, java.util.concurrent.locks.ReentrantReadWriteLock.class);
        assertSameApi(Semaphore.class, java.util.concurrent.Semaphore.class);
        assertSameApi(CountDownLatch.class, java.util.concurrent.CountDownLatch.class);
    }

    @Test
    void parityNoticesWhatIsMissing() {
        assertThat(ApiParity.missingFrom(CountDownLatch.class, java.util.concurrent.Semaphore.class))
                .contains(
                        "implements java.io.Serializable",
                        "public new(int, boolean) throws []",
                        "protected void reducePermits(int) throws []");
    }

    @Test
    void theModuleIsWrittenFromScratch() {
        // An instanceof, which tells when managedBlock is needed.
        FromScratch.assertFromScratch(ReentrantLock.class, "dev.baton.sync.internal.Parker#isForkJoinWorker");
    }

    @Test
    void theFromScratchCheckNoticesBorrowing() {
        assertThat(FromScratch.violations(Borrower.class))
                .contains(
                        Borrower.class.getName() + "#lock uses java.util.concurrent.locks.StampedLock",
                        Borrower.class.getName() + "#pool uses java.util.concurrent.Executors.newCachedThreadPool",
                        Borrower.class.getName() + "#pool uses synchronized",
                        Borrower.class.getName() + "#lock uses synchronized");
    }

    @Test
    void theSecondRunOfAContractReallyUsesTheJdk() throws Exception {
        assertThat(JdkImports.twinOf(Mutex.class).getSuperclass())
                .isEqualTo(java.util.concurrent.locks.AbstractQueuedSynchronizer.class);
    }

    static final class Borrower {
        Object lock() {
            synchronized (this) {
                return new java.util.concurrent.locks.StampedLock();
            }
        }

        synchronized Object pool() {
            return Executors.newCachedThreadPool();
        }
    }
}
