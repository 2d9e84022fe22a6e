package io.jenkins.plugins.fairlane.engine;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String ENGINE = "io.jenkins.plugins.fairlane.engine";
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(ENGINE);

    @Test
    void shouldHaveNoPackageCycles() {
        slices().matching(ENGINE + ".(*)..").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void shouldNeedNoJenkinsFilesNetworkOrConcurrency() {
        classes()
                .should()
                .onlyDependOnClassesThat()
                .haveNameMatching(
                        "(\\[+L)?(" + ENGINE + "\\..*|org\\.jspecify\\..*|java\\.io\\.Serial"
                                + "|java\\.(lang|math|util|util\\.(function|regex|stream)|time(\\.temporal)?)\\.[A-Z].*)|\\[*[A-Za-z]+")
                .check(CLASSES);
    }

    @Test
    void shouldUseNoClockThreadOrUnseededRandomness() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java\\.lang\\.(System|Runtime|Thread.*|Process.*)|java\\.util\\.(Date|Timer|Random|UUID)")
                .orShould()
                .callMethod(Math.class, "random")
                .orShould()
                .callConstructor(SplittableRandom.class)
                .orShould()
                .callMethodWhere(DescribedPredicate.describe(
                        "it reads the system's clock or time zone",
                        call -> call.getTargetOwner().getPackageName().equals("java.time")
                                && call.getName().matches("now|system.*")))
                .check(CLASSES);
    }

    @Test
    void shouldKeepNoStaticState() {
        fields().that().areStatic().should().beFinal().check(CLASSES);
        noClasses()
                .should()
                .callConstructorWhere(DescribedPredicate.describe(
                        "a static initializer makes a mutable collection",
                        call -> "<clinit>".equals(call.getOrigin().getName())
                                && call.getTargetOwner().getPackageName().equals("java.util")))
                .check(CLASSES);
    }
}
