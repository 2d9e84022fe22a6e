package io.jenkins.plugins.fairlane.preemption;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleProject;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.Stored;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

class FormerNamesTest {
    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @Test
    void shouldFindABuildThroughRenamesAndARestartAndNotItsNamesake() throws Throwable {
        Path file = Files.copy(
                Stored.latest("home/fairlane-renames.xml"),
                sessions.getHome().toPath().resolve("fairlane-renames.xml"));
        sessions.then(rule -> {
            FairlaneSettings.get().apply(Map.of("preemption", "priority"));
            FreeStyleProject job = rule.createFreeStyleProject("second");
            rule.buildAndAssertSuccess(job);
            job.renameTo("third");
            rule.buildAndAssertSuccess(rule.createFreeStyleProject("first"));
            Patience.await("the file", () -> Files.readString(file).contains("third"));
        });
        sessions.then(rule -> {
            long queueId = rule.jenkins
                    .getItemByFullName("third", FreeStyleProject.class)
                    .getLastBuild()
                    .getQueueId();

            assertThat(OtherBuild.find("first#1@" + queueId)).contains(new OtherBuild("third #1", "job/third/1/"));
            assertThat(OtherBuild.find("first"))
                    .as("as earlier versions stored it")
                    .contains(new OtherBuild("first", "job/first/"));
        });
    }
}
