package dev.baton.sync.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.testing.ChildJvm;
import java.util.List;
import org.junit.jupiter.api.Test;

class StackGuardTest {
    private static final int STACK_BYTES = 4 << 20;

    @Test
    void theOptimizingCompilerDoesNotShrinkWhatIsReserved() throws Exception {
        String printed = ChildJvm.run(Probe.class, List.of("-Xbatch", "-XX:-TieredCompilation"));
        assertThat(printed).contains("an eighth: true, all: false");
    }

    static final class Probe {
        public static void main(String[] arguments) {
            for (int call = 0; call < 50_000; call++) {
                StackGuard.reserve();
            }
            Runnable probe = () -> System.out.println(
                    "an eighth: " + StackGuard.hasRoom(STACK_BYTES / 8) + ", all: " + StackGuard.hasRoom(STACK_BYTES));
            new Thread(null, probe, "probe", STACK_BYTES).start();
        }

        private Probe() {}
    }
}
