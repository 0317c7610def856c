package dev.baton.executor;

import static org.assertj.core.api.Assertions.assertThat;

/** What the tests of the work-stealing pool share. */
abstract class StealingFixture extends FeatureScenario {
    WorkStealingPool stealing(int parallelism) {
        return (WorkStealingPool) manage(new WorkStealingPool(parallelism));
    }

    WorkStealingPool stealing(PoolBuilder settings) {
        return (WorkStealingPool) manage(new WorkStealingPool(settings));
    }

    /** Ends the pool, and checks that its counts add up. */
    static void assertAccountedFor(WorkStealingPool pool) {
        pool.close();
        PoolStats stats = pool.stats();
        assertThat(stats.completed() + stats.failed() + stats.cancelled())
                .isEqualTo(stats.submitted())
                .isEqualTo(pool.monitor().submittedCount());
    }

    static void assertAccountedFor(WorkStealingPool pool, long submitted) {
        assertAccountedFor(pool);
        assertThat(pool.stats().submitted()).isEqualTo(submitted);
    }
}
