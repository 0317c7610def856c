package dev.baton.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.baton.testing.Background;
import dev.baton.testing.Serialization;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.Executable;

/** What the author of a subclass relies on. */
@SuppressWarnings({"serial", "WaitNotInLoop"})
class SynchronizerContractTest {
    @Contract
    void hooksThatAreNotOverriddenAreUnsupported() {
        AbstractQueuedSynchronizer bare = new AbstractQueuedSynchronizer() {};
        Stream.<Executable>of(
                        () -> bare.acquire(1),
                        () -> bare.release(1),
                        () -> bare.acquireShared(1),
                        () -> bare.releaseShared(1),
                        () -> bare.new ConditionObject().signal())
                .forEach(call -> assertThrows(UnsupportedOperationException.class, call));
    }

    @Contract
    void inspectionFollowsTheQueue() {
        Mutex mutex = new Mutex();
        mutex.acquire(1);
        assertThat(mutex.hasContended()).isFalse();
        assertThat(mutex.hasQueuedPredecessors()).isFalse();
        assertThat(mutex.getFirstQueuedThread()).isNull();
        assertThat(mutex.toString()).endsWith("[State = 1, empty queue]");
        Background<Void> quitter =
                Background.run(() -> mutex.acquireInterruptibly(1)).awaitBlocked();
        Background<Void> shared = Background.run(() -> mutex.passThrough(true)).awaitBlocked();
        Background<Void> exclusive =
                Background.run(() -> mutex.passThrough(false)).awaitBlocked();
        assertThat(mutex.getFirstQueuedThread()).isSameAs(quitter.thread());
        quitter.thread().interrupt();
        assertThat(quitter.failure()).isInstanceOf(InterruptedException.class);

        assertThat(mutex.getFirstQueuedThread()).isSameAs(shared.thread());
        assertThat(mutex.hasQueuedPredecessors()).isTrue();
        assertThat(mutex.getQueueLength()).isEqualTo(2);
        assertThat(mutex.isQueued(quitter.thread())).isFalse();
        assertThat(mutex.isQueued(exclusive.thread())).isTrue();
        assertThrows(NullPointerException.class, () -> mutex.isQueued(null));
        assertThat(mutex.getSharedQueuedThreads()).containsExactly(shared.thread());
        assertThat(mutex.getExclusiveQueuedThreads()).containsExactly(exclusive.thread());
        assertThat(mutex.toString()).endsWith("[State = 1, nonempty queue]");
        assertThat(mutex.release(1)).isTrue();
        List.of(shared, exclusive).forEach(Background::result);
        assertThat(mutex.hasQueuedThreads()).isFalse();
        assertThat(mutex.hasContended()).isTrue();
    }

    @Contract
    void aHookThatThrowsInTheFirstWaiterDoesNotStrandTheSecond(boolean shared) {
        Mutex mutex = new Mutex();
        mutex.acquire(1);
        Background<Void> first = Background.run(() -> mutex.passThrough(shared)).awaitBlocked();
        Background<Void> second =
                Background.run(() -> mutex.passThrough(shared)).awaitBlocked();
        mutex.victim.set(first.thread());
        mutex.release(1);
        assertThat(first.failure()).isInstanceOf(Mutex.Fault.class);
        second.result();
        assertThat(mutex.hasQueuedThreads()).isFalse();
    }

    @Contract
    void aWaitWhoseReleaseIsRefusedThrowsAndLeavesNoWaiter() {
        AbstractQueuedSynchronizer stuck = new AbstractQueuedSynchronizer() {
            @Override
            protected boolean isHeldExclusively() {
                return true;
            }

            @Override
            protected boolean tryRelease(int unused) {
                return false;
            }
        };
        AbstractQueuedSynchronizer.ConditionObject condition = stuck.new ConditionObject();
        assertThrows(IllegalMonitorStateException.class, condition::await);
        assertThat(stuck.hasWaiters(condition)).isFalse();
        condition.signal();
        assertThat(stuck.hasQueuedThreads()).isFalse();
    }

    @Contract
    void aConditionBelongsToOneSynchronizer() {
        Mutex mutex = new Mutex();
        AbstractQueuedSynchronizer.ConditionObject foreign = new Mutex().new ConditionObject();
        assertThat(mutex.owns(mutex.new ConditionObject())).isTrue();
        assertThat(mutex.owns(foreign)).isFalse();
        assertThrows(NullPointerException.class, () -> mutex.owns(null));
        assertThrows(IllegalArgumentException.class, () -> mutex.hasWaiters(foreign));
        assertThrows(IllegalArgumentException.class, () -> mutex.getWaitQueueLength(foreign));
        assertThrows(IllegalArgumentException.class, () -> mutex.getWaitingThreads(foreign));
    }

    @Contract
    void serializationKeepsTheStateAndDropsTheQueue() throws Exception {
        Mutex mutex = new Mutex();
        mutex.acquire(1);
        Background<Void> waiter = Background.run(() -> mutex.passThrough(false)).awaitBlocked();
        Mutex copy = Serialization.copy(mutex);
        assertThat(copy.toString()).endsWith("[State = 1, empty queue]");
        Background<Void> waiterOnCopy =
                Background.run(() -> copy.passThrough(false)).awaitBlocked();
        mutex.release(1);
        copy.release(1);
        List.of(waiter, waiterOnCopy).forEach(Background::result);
    }
}
