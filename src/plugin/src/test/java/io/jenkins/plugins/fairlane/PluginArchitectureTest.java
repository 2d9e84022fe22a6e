package io.jenkins.plugins.fairlane;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.kohsuke.accmod.Restricted;

class PluginArchitectureTest {
    private static final JavaClasses PLUGIN = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(
                    location -> !location.contains("/fairlane/engine/") && !location.contains("/fairlane/report/"))
            .importPackages("io.jenkins.plugins.fairlane");

    @Test
    void shouldKeepPackagesFreeOfCycles() {
        slices().matching("io.jenkins.plugins.fairlane.(*)..")
                .should()
                .beFreeOfCycles()
                .check(PLUGIN);
    }

    @Test
    void shouldOfferNoClassAsApiButTheAnnotation() {
        classes()
                .that()
                .arePublic()
                .and()
                .areTopLevelClasses()
                .and()
                .resideOutsideOfPackage("..annotation")
                .should()
                .beAnnotatedWith(Restricted.class)
                .check(PLUGIN);
    }

    @Test
    void shouldKnowNothingOfHowTheEngineDecides() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "..engine.farm",
                        "..engine.order",
                        "..engine.backfill",
                        "..engine.placement",
                        "..engine.preemption")
                .check(PLUGIN);
    }

    @Test
    void shouldPlanInOnePlaceOnly() {
        noClasses()
                .that()
                .doNotHaveSimpleName("Scheduler")
                .should()
                .accessClassesThat()
                .haveNameMatching(".*\\.(Pass|Negotiation)")
                .check(PLUGIN);
    }
}
