package io.jenkins.plugins.fairlane.lock;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleProject;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.SeparateJenkins;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.RealJenkinsExtension;

class WithoutLockableTest {
    @RegisterExtension
    private final RealJenkinsExtension controller = SeparateJenkins.verifyingWithOnly();

    @Test
    void shouldHoldOnlyTheBuildsThatAskForALockableLabelAndSayWhy() throws Throwable {
        controller.then(WithoutLockableTest::askForABoard);
    }

    private static void askForABoard(JenkinsRule rule) throws Exception {
        assertThat(rule.jenkins.getPlugin("lockable-resources")).isNull();
        FairlaneSettings.get()
                .apply(Map.of(
                        "mode", "enforce",
                        "resources", List.of(Map.of("name", "board", "lockableLabel", "arm")),
                        "rules", List.of(Map.of("jobs", "flash", "resources", "board"))));
        FreeStyleProject flash = rule.createFreeStyleProject("flash");
        flash.scheduleBuild2(0);

        rule.buildAndAssertSuccess(rule.createFreeStyleProject("other"));
        Patience.await(
                "the reason",
                () -> String.valueOf(flash.getQueueItem().getWhy())
                        .contains("takes its total from Lockable Resources, which is not installed"));
        assertThat(WaitingSteps.all()).isEmpty();
        assertThat(Problems.get().getMessages()).isEmpty();
    }
}
