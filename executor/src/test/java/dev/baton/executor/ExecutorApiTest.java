package dev.baton.executor;

import static dev.baton.testing.ApiParity.assertSameApi;
import static dev.baton.testing.ApiParity.missingFrom;
import static dev.baton.testing.FromScratch.assertFromScratch;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Changing an import is the whole migration, and nothing behind it is borrowed from the JDK's implementation. */
class ExecutorApiTest {
    @ParameterizedTest
    @ValueSource(
            classes = {
                ThreadPoolExecutor.class,
                ScheduledThreadPoolExecutor.class,
                FutureTask.class,
                RejectedExecutionHandler.class
            })
    void hasEveryMemberOfItsNamesake(Class<?> ours) throws ClassNotFoundException {
        assertSameApi(ours, Class.forName("java.util.concurrent." + ours.getSimpleName()));
    }

    @Test
    void executorsLacksOnlyWhatIsDeprecatedOrNewerThanJava17() {
        assertThat(missingFrom(Executors.class, java.util.concurrent.Executors.class))
                // Later JDKs declare the class final, which its private constructor has always made it.
                .filteredOn(member -> !member.startsWith("public final type"))
                .allMatch(member -> member.matches(".* (privileged\\w+|new\\w*ThreadPerTaskExecutor)\\(.*"));
    }

    @Test
    void onlyTheJdkViewUsesTheJdksClasses() {
        assertFromScratch(
                ThreadPoolExecutor.class,
                "dev.baton.executor.internal.jdk.JdkView",
                "dev.baton.executor.internal.jdk.ThreadPoolView",
                "dev.baton.executor.internal.jdk.ScheduledPoolView",
                "dev.baton.executor.internal.jdk.JdkHandlers",
                "dev.baton.executor.internal.jdk.JdkQueues",
                "dev.baton.executor.internal.jdk.ForkJoinQueues",
                "dev.baton.executor.AsyncTask",
                "dev.baton.executor.ThreadPoolExecutor#supplyAsync",
                "dev.baton.executor.ThreadPoolExecutor#runAsync",
                "dev.baton.executor.ThreadPoolExecutor#start",
                "dev.baton.executor.ThreadPoolExecutor#jdkView",
                "dev.baton.executor.ThreadPoolExecutor#asThreadPoolExecutor",
                "dev.baton.executor.ScheduledThreadPoolExecutor#asThreadPoolExecutor");
    }
}
