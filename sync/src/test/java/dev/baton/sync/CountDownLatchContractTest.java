package dev.baton.sync;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.baton.testing.Background;
import java.util.List;
import java.util.stream.Stream;

class CountDownLatchContractTest {
    @Contract
    void aNegativeCountIsRefused() {
        assertThrows(IllegalArgumentException.class, () -> new CountDownLatch(-1));
    }

    @Contract
    void countsDownToZeroAndStaysThere() throws Exception {
        CountDownLatch latch = new CountDownLatch(2);
        latch.countDown();
        assertThat(latch.toString()).endsWith("[Count = 1]");
        assertThat(latch.await(1, MILLISECONDS)).isFalse();
        latch.countDown();
        latch.countDown();
        assertThat(latch.getCount()).isZero();
        assertThat(latch.await(0, DAYS)).isTrue();
    }

    @Contract
    void theLastCountReleasesEveryWaiterPastOneThatLeft() {
        CountDownLatch latch = new CountDownLatch(2);
        Background<Boolean> timed = Background.call(() -> latch.await(1, DAYS)).awaitBlocked();
        Background<Void> quitter = Background.run(latch::await).awaitBlocked();
        List<Background<Void>> waiters = Stream.generate(
                        () -> Background.run(latch::await).awaitBlocked())
                .limit(4)
                .toList();
        quitter.thread().interrupt();
        assertThat(quitter.failure()).isInstanceOf(InterruptedException.class);
        latch.countDown();
        waiters.forEach(Background::awaitBlocked);
        latch.countDown();
        assertThat(timed.result()).isTrue();
        waiters.forEach(Background::result);
    }

    @Contract
    void aPendingInterruptThrowsEvenIfTheLatchIsOpen(boolean timed) {
        CountDownLatch latch = new CountDownLatch(0);
        Thread.currentThread().interrupt();
        assertThrows(InterruptedException.class, timed ? () -> latch.await(1, DAYS) : latch::await);
        assertThat(Thread.interrupted()).isFalse();
    }
}
