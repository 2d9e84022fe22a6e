package io.jenkins.plugins.fairlane.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import hudson.ExtensionList;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.WithJenkins;

@WithJenkins
class FenceTest {
    private static final String VICTIM = "withFairlane(priority: 'low', preemptible: true) { node { gate 'work' } }";

    @Test
    void shouldTurnOffOnlyWhatLacksAPartAndLetBuildsGoOn(JenkinsRule rule) throws Exception {
        TestFarm farm = new TestFarm(rule)
                .policy("{preemption: priority, preemptAfterSeconds: 0}")
                .agents(1, 1, "");
        assertThat(Feature.values()).as("with this Pipeline").allMatch(Feature::isOn);

        ExtensionList.lookupSingleton(Feature.Fence.class).check(without("CpsThread"));
        WorkflowRun victim = farm.pipeline("victim", VICTIM);
        farm.freestyle("ordinary", "", "");
        farm.freestyle("urgent", "", "priority: urgent");
        farm.finishAll();

        assertThat(Feature.values()).filteredOn(Feature::isOn).containsOnly(Feature.RECOVERY, Feature.REPAIR);
        assertThat(farm.started()).containsExactly("work", "urgent", "ordinary");
        rule.assertBuildStatusSuccess(victim);
        assertThat(Problems.get().getMessages())
                .singleElement()
                .asString()
                .contains("turned off preempting Pipeline blocks", "CpsThread");
    }

    @Test
    void shouldCheckEveryInternalThatIsUsedAndFindNoneUsedElsewhere() {
        List<JavaAccess<?>> uses = new ClassFileImporter()
                        .withImportOption(new ImportOption.DoNotIncludeTests())
                        .importPackages("io.jenkins.plugins.fairlane")
                        .stream()
                        .flatMap(type -> type.getAccessesFromSelf().stream())
                        .filter(use -> use.getTargetOwner()
                                .getName()
                                .matches(".*\\.(cps\\.(Cps(?!Script).*|DSL)|ExecutorStepExecution.*)"))
                        // These are FlowExecution's, which is API.
                        .filter(use -> !Set.of("getOwner", "isComplete", "getCurrentExecutions")
                                .contains(use.getName()))
                        .toList();
        List<String> checked = Stream.of(Feature.values())
                .flatMap(feature -> feature.members.stream())
                .map(member -> "org.jenkinsci.plugins.workflow." + member.split(":")[0])
                .toList();

        assertThat(uses)
                .extracting(use -> use.getOriginOwner().getPackageName())
                .containsOnly(Feature.class.getPackageName());
        assertThat(uses)
                .extracting(use -> use.getTargetOwner().getName() + "#" + use.getName())
                .isSubsetOf(checked);
    }

    private static ClassLoader without(String className) {
        return new ClassLoader(Feature.class.getClassLoader()) {
            @Override
            public Class<?> loadClass(String name) throws ClassNotFoundException {
                if (name.endsWith("." + className)) {
                    throw new ClassNotFoundException(name);
                }
                return super.loadClass(name);
            }
        };
    }
}
