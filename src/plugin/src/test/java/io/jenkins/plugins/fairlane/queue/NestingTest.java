package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.Launcher;
import hudson.model.AbstractBuild;
import hudson.model.BuildListener;
import hudson.model.FreeStyleProject;
import hudson.model.Result;
import io.jenkins.plugins.fairlane.engine.policy.PrioritySource;
import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.jvnet.hudson.test.TestBuilder;

@ExtendWith(QuickPipelines.class)
class NestingTest extends FarmTest {
    @Test
    void shouldFinishNestedBlocksDespiteACapAndAFullAgent() throws Exception {
        farm.policy("teams: [{name: all, jobs: '**', maxExecutors: 2}]").agent("a1", 4, "", 10);
        String script = "withFairlane(load: 5) { node { gate 'outer%1$d'; node { gate 'inner%1$d' } } }";
        WorkflowRun first = farm.pipeline("first", script.formatted(1));
        WorkflowRun second = farm.pipeline("second", script.formatted(2));
        farm.freestyle("ordinary", "", "");

        farm.finish("outer1", "outer2");
        assertThat(farm.running()).containsOnlyKeys("inner1", "inner2");

        farm.finishAll();
        assertThat(List.of(first.getResult(), second.getResult())).containsOnly(Result.SUCCESS);
    }

    @Test
    void shouldRunAwaitedBuildsPastACapWithTheirParentsPriority() throws Exception {
        farm.policy("teams: [{name: all, jobs: '**', maxExecutors: 2}]").agent("a1", 4, "");
        farm.freestyleJob("freestyle-child", "", "");
        farm.pipelineJob("pipeline-child", "node { gate 'pipeline-child' }");
        farm.freestyleJob("unawaited", "", "");
        farm.pipeline(
                "high",
                "withFairlane(priority: 2) { node { gate 'high'; build job: 'unawaited', wait: false; build 'freestyle-child' } }");
        farm.pipeline("low", "withFairlane(priority: 5) { node { gate 'low'; build 'pipeline-child' } }");

        farm.finish("high", "low");

        assertThat(farm.running()).containsOnlyKeys("freestyle-child", "pipeline-child");
        assertThat(specOf("freestyle-child"))
                .extracting(TaskSpec::priority, TaskSpec::prioritySource)
                .containsExactly(2, PrioritySource.UPSTREAM);
        assertThat(specOf("pipeline-child").priority()).isEqualTo(5);
        assertThat(specOf("unawaited").priority()).isEqualTo(3);
    }

    @Test
    void shouldPassOnThePriorityWhenTheRequestIsMergedWithAQueuedOne() throws Exception {
        farm.agents(1, 1, "");
        farm.freestyle("busy", "", "");
        farm.freestyle("earlier", "", "");
        farm.freestyleJob("child", "", "").scheduleBuild2(3600);

        farm.pipeline("parent", "withFairlane(priority: 'urgent') { build 'child' }");
        farm.finishAll();

        assertThat(farm.started()).containsExactly("busy", "child", "earlier");
    }

    @Test
    void shouldNotDeadlockAFreestyleStepThatWaitsForAnotherBuild() throws Exception {
        farm.policy("teams: [{name: all, jobs: '**', maxExecutors: 1}]").agents(1, 2, "");
        FreeStyleProject child = farm.rule().createFreeStyleProject("child");
        FreeStyleProject parent = farm.rule().createFreeStyleProject("parent");
        parent.getBuildersList().add(new BuildsAndWaits());

        farm.rule().buildAndAssertSuccess(parent);

        assertThat(child.getLastBuild().getResult()).isEqualTo(Result.SUCCESS);
    }

    @Test
    void shouldLetAReleasePassAPullRequestsNestedStageUnlessThatCouldDeadlock() throws Exception {
        farm.agent("linux", 2, "");
        farm.agent("mac", 1, "");
        String script = "withFairlane(priority: 'low') { node('linux') { node('mac') { gate '%s' } } }";
        farm.freestyle("busy", "mac", "");
        farm.pipeline("pr-1", script.formatted("pr-1"));
        farm.block("release-1", "mac", "priority: 'urgent'");
        farm.finish("busy");
        assertThat(farm.running()).containsOnlyKeys("release-1");

        farm.pipeline("pr-2", script.formatted("pr-2"));
        WorkflowRun passed = farm.block("release-2", "mac", "priority: 'urgent'");
        farm.advance(5);
        farm.finish("release-1");
        StatusUpdater.get().refresh();
        assertThat(farm.running()).containsOnlyKeys("pr-1");
        farm.rule().assertLogContains("a nested task of worse priority went first", passed);

        farm.finishAll();
        assertThat(farm.started()).containsExactly("busy", "release-1", "pr-1", "release-2", "pr-2");
    }

    @Test
    void shouldLetOnlyAJobsOwnPriorityLapseAlsoInTheBuildsThatItWaitsFor() throws Exception {
        farm.policy("rules: [{jobs: 'ops/release', priority: high}]").agents(1, 1, "");
        farm.freestyle("busy", "", "");
        farm.freestyle("calm/app", "", "");
        farm.freestyleJob("noisy/child", "", "");
        farm.freestyleJob("ops/child", "", "");
        farm.advance(3600);
        farm.block("noisy/block", "", "priority: 'urgent'");
        farm.pipeline("noisy/parent", "withFairlane(priority: 'urgent') { build 'child' }");
        farm.pipeline("ops/release", "build 'child'");

        farm.finishAll();

        assertThat(farm.started()).startsWith("busy", "ops/child", "calm/app").hasSize(5);
    }

    private TaskSpec specOf(String job) {
        Snapshot snapshot = farm.report().snapshot();
        return Stream.concat(
                        snapshot.waiting().stream(), snapshot.running().stream().map(Running::task))
                .filter(task -> task.job().equals(job))
                .findFirst()
                .orElseThrow()
                .spec();
    }

    private static final class BuildsAndWaits extends TestBuilder {
        @Override
        public boolean perform(AbstractBuild<?, ?> build, Launcher launcher, BuildListener listener)
                throws InterruptedException, IOException {
            try {
                return Jenkins.get()
                                .getItemByFullName("child", FreeStyleProject.class)
                                .scheduleBuild2(0)
                                .get(1, TimeUnit.MINUTES)
                        != null;
            } catch (ExecutionException | TimeoutException deadlock) {
                throw new IOException(deadlock);
            }
        }
    }
}
