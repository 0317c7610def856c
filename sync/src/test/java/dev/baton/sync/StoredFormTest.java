package dev.baton.sync;

import static dev.baton.testing.Serialization.deserialize;
import static dev.baton.testing.Serialization.serialize;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.testing.Background;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

/** Bytes written by version 0.1.0 stay readable, and holders and waiters never reach the stream. */
class StoredFormTest {
    private static byte[] stored(Class<?> type) throws IOException {
        try (InputStream bytes = StoredFormTest.class.getResourceAsStream(type.getSimpleName() + ".ser")) {
            return bytes.readAllBytes();
        }
    }

    @Test
    void lock() throws Exception {
        ReentrantLock lock = (ReentrantLock) deserialize(stored(ReentrantLock.class));
        assertThat(lock.isFair()).isTrue();
        assertThat(lock.tryLock()).isTrue();
        Background<Void> waiter = Locking.queueFor(lock);
        assertThat(serialize(lock)).isEqualTo(stored(ReentrantLock.class));
        lock.unlock();
        waiter.result();
    }

    @Test
    void readWriteLock() throws Exception {
        ReentrantReadWriteLock lock = (ReentrantReadWriteLock) deserialize(stored(ReentrantReadWriteLock.class));
        assertThat(lock.isFair()).isTrue();
        assertThat(lock.readLock().tryLock()).isTrue();
        Background<Void> waiter = Locking.queueFor(lock.writeLock());
        assertThat(serialize(lock)).isEqualTo(stored(ReentrantReadWriteLock.class));
        lock.readLock().unlock();
        waiter.result();
    }

    @Test
    void semaphore() throws Exception {
        Semaphore semaphore = (Semaphore) deserialize(stored(Semaphore.class));
        assertThat(semaphore.isFair()).isTrue();
        assertThat(semaphore.availablePermits()).isEqualTo(3);
        Background<Void> waiter = Background.run(() -> semaphore.acquire(4)).awaitBlocked();
        assertThat(serialize(semaphore)).isEqualTo(stored(Semaphore.class));
        semaphore.release();
        waiter.result();
    }
}
