package io.jenkins.plugins.fairlane.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import hudson.ExtensionList;
import hudson.diagnosis.OldDataMonitor;
import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import hudson.model.Job;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.history.Nomination;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.preemption.OptIn;
import io.jenkins.plugins.fairlane.preemption.Preempted;
import io.jenkins.plugins.fairlane.preemption.PreemptionBadge;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.status.BuildTimes;
import io.jenkins.plugins.fairlane.testing.Stored;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jenkins.model.InterruptedBuildAction;
import jenkins.model.Jenkins;
import org.apache.commons.io.FileUtils;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.support.steps.input.InputAction;
import org.jenkinsci.plugins.workflow.support.steps.input.InputStepExecution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

/** Opens what {@link HomeSample} wrote at a release. */
class StoredHomeTest {
    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @Test
    void shouldCarryOnWithBuildsThatWereQueuedRunningAndGivingWay() throws Throwable {
        FileUtils.copyDirectory(Stored.path("home").toFile(), sessions.getHome());
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);
            Snapshot snapshot = farm.report().snapshot();
            FreeStyleProject nightly = rule.jenkins.getItemByFullName("nightly", FreeStyleProject.class);
            FreeStyleBuild stopped = nightly.getBuildByNumber(1);

            assertThat(Stream.concat(snapshot.running().stream().map(Running::task), snapshot.waiting().stream()))
                    .extracting(Task::job, task -> task.spec().priority(), Task::load, Task::preemptions)
                    .containsExactlyInAnyOrder(
                            tuple("victim", 4, 3, 0),
                            tuple("release", 1, 1, 0),
                            tuple("nightly", 5, 1, 1),
                            tuple("child", 2, 1, 0));
            assertThat(Scheduler.get().freeze().memory().get().nominations().values())
                    .extracting(Nomination::victims)
                    .containsExactly(List.of("victim#1/7"));
            assertThat(stopped.getAction(PreemptionBadge.class).getText()).isEqualTo("Gave way once to release.");
            assertThat(stopped.getAction(BuildTimes.class).getRunning()).isEqualTo("30 sec");
            assertThat(stopped.getAction(InterruptedBuildAction.class).getCauses())
                    .singleElement()
                    .isInstanceOf(Preempted.class);

            for (String message : List.of("clean-up", "work", "clean-up")) {
                proceed(farm, "victim", message);
            }
            proceed(farm, "release", "release");
            rule.waitUntilNoActivity();

            assertThat(rule.jenkins.getAllItems(Job.class))
                    .hasSize(5)
                    .allSatisfy(job -> rule.assertBuildStatusSuccess(job.getLastBuild()));
            assertThat(rule.jenkins
                            .getItemByFullName("victim", WorkflowJob.class)
                            .getLastBuild()
                            .getAction(OptIn.class))
                    .isNotNull();
            assertThat(ExtensionList.lookupSingleton(OldDataMonitor.class).getData())
                    .as("what could not be read")
                    .isEmpty();
            assertThat(Problems.get().getMessages()).isEmpty();
        });
    }

    private static void proceed(TestFarm farm, String job, String message) throws Exception {
        WorkflowRun build =
                Jenkins.get().getItemByFullName(job, WorkflowJob.class).getLastBuild();
        InputStepExecution input =
                build.getAction(InputAction.class).getExecutions().get(0);
        assertThat(input.getInput().getMessage()).isEqualTo(message);
        input.proceed(Map.of());
        farm.settle();
    }
}
