package dev.baton.queues;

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
        return Stream.of(QueueKind.LINKED, QueueKind.ARRAY, QueueKind.JDK_LINKED, QueueKind.JDK_ARRAY)
                .flatMap(kind -> Stream.of(suite(kind, 0), suite(kind, CAPACITY - 1)))
                .map(GuavaSuiteTest::adapt);
    }

    /** With {@code offset} elements already passed through, the contents straddle the end of a ring or chunk. */
    private static TestSuite suite(QueueKind kind, int offset) {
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
                .withFeatures(
                        CollectionFeature.GENERAL_PURPOSE,
                        CollectionFeature.KNOWN_ORDER,
                        CollectionFeature.ALLOWS_NULL_QUERIES,
                        CollectionFeature.SERIALIZABLE,
                        CollectionSize.ANY)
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
