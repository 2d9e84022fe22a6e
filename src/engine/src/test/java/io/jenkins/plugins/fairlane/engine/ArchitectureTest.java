package io.jenkins.plugins.fairlane.engine;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import java.util.List;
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
    void shouldSteerByObstaclesAndLeaveReasonsToPeople() {
        List<JavaClass> steering = CLASSES.stream()
                .filter(type -> !type.getPackageName().matches(".*\\.(status|plan|replay)"))
                .toList();

        assertThat(steering.stream().flatMap(type -> type.getInstanceofChecks().stream()))
                .isNotEmpty()
                .noneMatch(check -> check.getRawType().isAssignableTo(Reason.class));
        assertThat(steering.stream()
                        .flatMap(type -> type.getMethodCallsFromSelf().stream())
                        .filter(call -> call.getTargetOwner().getPackageName().endsWith(".plan")))
                .isNotEmpty()
                .noneMatch(call -> call.getName().matches("wording|waits|verdictsByTask"));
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
