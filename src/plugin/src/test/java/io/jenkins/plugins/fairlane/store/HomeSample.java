package io.jenkins.plugins.fairlane.store;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.EnvVars;
import hudson.model.FreeStyleProject;
import hudson.triggers.TimerTrigger;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

/**
 * Writes target/home-sample: a Jenkins home that holds everything Fairlane stores, with builds in mid-flight. Its name
 * keeps it out of the ordinary tests; see docs/architecture.md.
 */
class HomeSample {
    private static final Pattern KEPT = Pattern.compile(
            "queue\\.xml|.*(FairlaneSettings|FlowExecutionList)\\.xml|fairlane-history\\.json|jobs/.*(\\.xml|program\\.dat|nextBuildNumber)");

    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @Test
    void write() throws Throwable {
        // A running block stores its environment and the path of its workspace.
        EnvVars.masterEnvVars.clear();
        System.setProperty("jenkins.model.Jenkins.workspacesDir", "/tmp/jenkins/${ITEM_FULL_NAME}");
        sessions.then(HomeSample::fill);
        Path home = sessions.getHome().toPath();
        Path sample = Path.of("target/home-sample");
        FileUtils.deleteDirectory(sample.toFile());
        try (Stream<Path> files = Files.walk(home)) {
            for (Path file : files.map(home::relativize)
                    .filter(one -> KEPT.matcher(one.toString()).matches())
                    .toList()) {
                FileUtils.copyFile(
                        home.resolve(file).toFile(), sample.resolve(file).toFile());
            }
        }
    }

    private static void fill(JenkinsRule rule) throws Exception {
        TestFarm farm = new TestFarm(rule).policy("{preemption: priority, preemptAfterSeconds: 0}");
        rule.jenkins.setNumExecutors(2);
        farm.pipeline("victim", """
                @Priority('low') _
                withFairlane(preemptible: true, load: 3) {
                    node { try { input 'work' } finally { input 'clean-up' } }
                    node { }
                }""");
        farm.freestyleJob("nightly", "", "priority: background, preemptible: true")
                .scheduleBuild2(0, new TimerTrigger.TimerTriggerCause());
        farm.settle();
        farm.advance(30);
        farm.pipeline("release", "withFairlane(priority: 'urgent') { node { input 'release' } }");
        rule.createFreeStyleProject("child");
        farm.pipeline("parent", "withFairlane(priority: 'high') { build 'child' }");
        rule.jenkins
                .getItemByFullName("nightly", FreeStyleProject.class)
                .getBuildersList()
                .replaceBy(List.of());

        assertThat(farm.report().snapshot().waiting()).extracting(Task::job).containsExactly("nightly", "child");
    }
}
