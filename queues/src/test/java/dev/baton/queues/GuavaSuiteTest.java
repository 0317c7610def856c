package dev.baton.queues;

import static com.google.common.collect.testing.features.CollectionFeature.ALLOWS_NULL_QUERIES;
import static com.google.common.collect.testing.features.CollectionFeature.GENERAL_PURPOSE;
import static com.google.common.collect.testing.features.CollectionFeature.KNOWN_ORDER;
import static com.google.common.collect.testing.features.CollectionFeature.SERIALIZABLE;
import static dev.baton.queues.QueueKind.ARRAY;
import static dev.baton.queues.QueueKind.DELAY;
import static dev.baton.queues.QueueKind.DEQUE;
import static dev.baton.queues.QueueKind.JDK_ARRAY;
import static dev.baton.queues.QueueKind.JDK_DELAY;
import static dev.baton.queues.QueueKind.JDK_DEQUE;
import static dev.baton.queues.QueueKind.JDK_LINKED;
import static dev.baton.queues.QueueKind.JDK_PRIORITY;
import static dev.baton.queues.QueueKind.LINKED;
import static dev.baton.queues.QueueKind.PRIORITY;

import com.google.common.collect.testing.QueueTestSuiteBuilder;
import com.google.common.collect.testing.TestStringQueueGenerator;
import com.google.common.collect.testing.features.CollectionFeature;
import com.google.common.collect.testing.features.CollectionSize;
import java.util.Collections;
import java.util.Queue;
import java.util.stream.Stream;
import junit.framework.TestCase;
import junit.framework.TestSuite;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Guava's conformance suite for {@link Queue} and {@link Collection}. */
class GuavaSuiteTest {
    private static final int CAPACITY = 64;

    @TestFactory
    Stream<DynamicNode> conformance() {
        return Stream.of(LINKED, ARRAY, DEQUE, JDK_LINKED, JDK_ARRAY, JDK_DEQUE)
                .flatMap(kind -> Stream.of(firstInFirstOut(kind, 0), firstInFirstOut(kind, CAPACITY - 1)))
                .map(GuavaSuiteTest::adapt);
    }

    @TestFactory
    Stream<DynamicNode> conformanceOfTheHeaps() {
        return Stream.of(
                        suite(PRIORITY, 0, SERIALIZABLE),
                        suite(JDK_PRIORITY, 0, SERIALIZABLE),
                        suite(DELAY, 0),
                        suite(JDK_DELAY, 0))
                .map(GuavaSuiteTest::adapt);
    }

    private static TestSuite firstInFirstOut(QueueKind kind, int offset) {
        return suite(kind, offset, KNOWN_ORDER, SERIALIZABLE);
    }

    /** With {@code offset} elements already passed through, the contents straddle the end of a ring or chunk. */
    private static TestSuite suite(QueueKind kind, int offset, CollectionFeature... features) {
        return QueueTestSuiteBuilder.using(new TestStringQueueGenerator() {
                    @Override
                    protected Queue<String> create(String[] elements) {
                        Queue<String> queue = kind.create(CAPACITY);
                        for (int passed = 0; passed < offset; passed++) {
                            queue.add("passing");
                            queue.remove();
                        }
                        Collections.addAll(queue, elements);
                        return queue;
                    }
                })
                .named(kind + " at offset " + offset)
                .withFeatures(features)
                .withFeatures(GENERAL_PURPOSE, ALLOWS_NULL_QUERIES, CollectionSize.ANY)
                .createTestSuite();
    }

    private static DynamicNode adapt(junit.framework.Test test) {
        if (test instanceof TestSuite suite) {
            return DynamicContainer.dynamicContainer(
                    suite.getName(), Collections.list(suite.tests()).stream().map(GuavaSuiteTest::adapt));
        }
        TestCase testCase = (TestCase) test;
        return DynamicTest.dynamicTest(testCase.getName(), testCase::runBare);
    }
}
