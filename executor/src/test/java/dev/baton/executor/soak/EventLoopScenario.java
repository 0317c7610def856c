package dev.baton.executor.soak;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.baton.executor.EventLoop;
import dev.baton.executor.EventLoopGroup;
import dev.baton.executor.PoolStats;
import dev.baton.executor.ThreadPoolExecutor;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** Passes tokens from loop to loop, at once or by a timer. Each loop keeps one thread, and counts with no lock. */
final class EventLoopScenario implements Soak.Scenario {
    private final Round round;
    private final EventLoopGroup group;
    private final List<Station> stations;
    private final AtomicInteger travelling = new AtomicInteger();

    private static final class Station {
        final EventLoop loop;
        Thread thread;
        long visits;

        Station(EventLoop loop) {
            this.loop = loop;
        }
    }

    EventLoopScenario(Round round) {
        this.round = round;
        group = new EventLoopGroup(ThreadPoolExecutor.builder()
                .corePoolSize(round.setup().between(1, 4))
                .threadFactory(worker -> round.newThread("loop", worker)));
        stations = group.loops().stream().map(Station::new).toList();
    }

    @Override
    public void run() {
        int tokens = round.setup().between(1, 8);
        int hops = round.setup().between(1, 100);
        travelling.set(tokens);
        for (int token = 0; token < tokens; token++) {
            send(round.setup().split(), hops);
        }
        Round.await(() -> travelling.get() == 0);
        group.close();
        for (Station station : stations) {
            PoolStats stats = station.loop.stats();
            round.check(
                    stats.submitted() == station.visits && stats.completed() + stats.failed() == station.visits,
                    stats + " counts " + station.visits + " visits");
        }
        round.check(
                stations.stream().mapToLong(station -> station.visits).sum() == (long) tokens * hops,
                "every hop is made once");
        round.count("hand-offs between loops", (long) tokens * hops);
    }

    private void send(Dice dice, int hopsLeft) {
        Station station = dice.pick(stations);
        Runnable visit = () -> visit(station, dice, hopsLeft - 1);
        if (dice.oneIn(8)) {
            Future<?> unused = station.loop.schedule(visit, dice.briefNanos(), NANOSECONDS);
        } else {
            station.loop.execute(visit);
        }
    }

    private void visit(Station station, Dice dice, int hopsLeft) {
        if (station.visits++ == 0) {
            station.thread = Thread.currentThread();
        }
        round.check(station.thread == Thread.currentThread() && station.loop.inEventLoop(), "a loop keeps its thread");
        boolean fails = dice.oneIn(64);
        if (hopsLeft == 0) {
            travelling.decrementAndGet();
        } else {
            send(dice, hopsLeft);
        }
        if (fails) {
            throw new PlannedFailure();
        }
    }

    @Override
    public String toString() {
        return "Event loops " + group.loops().stream().map(EventLoop::stats).toList();
    }
}
