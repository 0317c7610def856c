package dev.baton.executor;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** A feature is given the narrow thing that it needs, and never the pool. */
class ArchitectureTest {
    private static final JavaClasses LIBRARY = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.baton.executor");

    @Test
    void theInternalPackagesHaveNoCycle() {
        slices().matching("dev.baton.executor.internal.(*)..")
                .should()
                .beFreeOfCycles()
                .check(LIBRARY);
    }

    @Test
    void onlyTheJdkViewKnowsThePool() {
        noClasses()
                .that()
                .resideInAPackage("..executor.internal..")
                .and()
                .resideOutsideOfPackage("..internal.jdk")
                .should()
                .dependOnClassesThat(assignableTo(ThreadPoolExecutor.class)
                        .or(belongToAnyOf(Workers.class, Worker.class, PoolBuilder.class)))
                .check(LIBRARY);
    }

    @Test
    void nobodyReachesThroughThePoolsFields() {
        fields().that()
                .areDeclaredIn(ThreadPoolExecutor.class)
                .should()
                .bePrivate()
                .check(LIBRARY);
    }
}
