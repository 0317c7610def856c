package dev.baton.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.testing.Background;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

class FutureWaiterTest {
    @Test
    void departedWaitersAreUnlinkedWhereverTheyStand() {
        List<FutureWaiter> topFirst = new ArrayList<>();
        for (int index = 0; index < 6; index++) {
            FutureWaiter waiter = new FutureWaiter();
            waiter.below = topFirst.isEmpty() ? null : topFirst.get(0);
            topFirst.add(0, waiter);
        }
        List.of(0, 2, 3, 5).forEach(index -> topFirst.get(index).leave());

        assertThat(topFirst.get(0).withoutDeparted()).isSameAs(topFirst.get(1));
        assertThat(topFirst.get(1).below).isSameAs(topFirst.get(4));
        assertThat(topFirst.get(4).below).isNull();
    }

    @Test
    void waitersThatComeAndGoDoNotUnlinkThoseThatStay() {
        FutureTask<String> future = new FutureTask<>(() -> "done");
        List<Background<Void>> impatient = new ArrayList<>();
        List<Background<String>> patient = new ArrayList<>();
        for (int pair = 0; pair < 4; pair++) {
            impatient.add(Background.run(() -> {
                for (int round = 0; round < 2_000; round++) {
                    assertThatThrownBy(() -> future.get(1, TimeUnit.MICROSECONDS))
                            .isInstanceOf(TimeoutException.class);
                }
            }));
            patient.add(Background.<String>call(future::get).awaitBlocked());
        }
        impatient.forEach(Background::result);
        future.run();
        assertThat(patient).extracting(Background::result).containsOnly("done");
    }
}
