package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Cause;
import hudson.model.CauseAction;
import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import hudson.model.Job;
import hudson.model.ParametersAction;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.Queue;
import hudson.model.StringParameterDefinition;
import hudson.model.StringParameterValue;
import hudson.model.queue.QueueTaskFuture;
import hudson.plugins.buildblocker.BuildBlockerProperty;
import hudson.slaves.OfflineCause;
import hudson.triggers.TimerTrigger;
import io.jenkins.plugins.fairlane.dispatch.Dispatch;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.GateBuilder;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.util.List;
import java.util.Map;
import jenkins.model.ParameterizedJobMixIn;
import org.jenkins.plugins.lockableresources.LockableResourcesManager;
import org.jenkins.plugins.lockableresources.RequiredResourcesProperty;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What other plugins, and Jenkins itself, make of the items that Fairlane holds. */
@ExtendWith(QuickPipelines.class)
class HeldItemsTest extends FarmTest {
    @AfterEach
    void restoreThreshold() {
        System.clearProperty(Dispatch.PARK_ABOVE_MILLIS);
    }

    @Test
    void shouldLetNoHeldJobKeepALockableResource() throws Exception {
        LockableResourcesManager.get().createResource("rig");
        farm.agent("a1", 3, "", 10);
        Map<String, String> limits =
                Map.of("teams: [{name: all, jobs: '**', maxExecutors: 1}]", "load: 1", "{}", "load: 6");

        for (Map.Entry<String, String> limit : limits.entrySet()) {
            farm.policy(limit.getKey());
            WorkflowRun pipeline = farm.pipeline(
                    "pipeline",
                    "withFairlane(" + limit.getValue() + ") { node { gate 'before'; lock('rig') { gate 'locked' } } }");
            QueueTaskFuture<FreeStyleBuild> held =
                    needingRig("held", limit.getValue()).scheduleBuild2(0);
            farm.settle();

            farm.finish("before");
            assertThat(farm.running()).as(limit.getKey()).containsOnlyKeys("locked");
            farm.finish("locked");
            farm.periodicPass();

            assertThat(LockableResourcesManager.get().fromName("rig").getBuild())
                    .isEqualTo(held.waitForStart());
            farm.finishAll();
            farm.rule().assertBuildStatusSuccess(pipeline);
        }
    }

    @Test
    void shouldWakeALockStepThatFoundTheResourceKeptForATaker() throws Exception {
        LockableResourcesManager.get().createResource("rig");
        farm.policy("{preemption: priority, preemptAfterSeconds: 0}").agents(1, 1, "");
        farm.pipeline(
                "soft",
                "withFairlane(priority: 5, preemptible: true) { node { try { gate 'soft' } finally { gate 'tidy' } } }");
        needingRig("taker", "priority: 1").scheduleBuild2(0);
        farm.settle();
        WorkflowRun locking = farm.pipeline("locking", "lock('rig') { gate 'locked' }");
        assertThat(farm.running()).containsOnlyKeys("tidy");

        jenkins.getComputer("a1").setTemporaryOfflineCause(new OfflineCause.ByCLI("away"));
        farm.advance(10);
        farm.periodicPass();

        farm.rule().waitForMessage("Lock acquired", locking);
        farm.settle();
    }

    @Test
    void shouldKeepAJobThatBuildBlockerWaitsForInSightHoweverLongTheQueue() throws Exception {
        ParkingTest.idleAgents(jenkins);
        System.setProperty(Dispatch.PARK_ABOVE_MILLIS, "0");
        farm.agent("busy", 1, "");
        farm.agent("free", 1, "");
        farm.pipeline("crowd", TestFarm.parallel("crowd-", 13).replace("node", "node('busy')"));
        farm.freestyle("blocking", "busy", "");
        FreeStyleProject blocked = farm.freestyleJob("blocked", "free", "");
        blocked.addProperty(new BuildBlockerProperty(true, "GLOBAL", "BUILDABLE", "blocking"));
        blocked.scheduleBuild2(0);
        farm.periodicPass();

        assertThat(farm.report().parked()).as("blocks are still parked").isNotEmpty();
        assertThat(farm.running()).doesNotContainKey("blocked");
        farm.finishAll();
        farm.periodicPass();
        assertThat(farm.started()).endsWith("blocking", "blocked");
    }

    @Test
    void shouldReleaseTheBestOfAJobsBuildsFirst() throws Exception {
        farm.policy("rules: [{jobs: '**', cause: timer, priority: low}, {jobs: '**', cause: user, priority: high}]")
                .agents(1, 2, "");
        FreeStyleProject freestyle = farm.freestyleJob("freestyle", "", "");
        freestyle.getBuildersList().replace(new GateBuilder("freestyle-$NAME"));
        WorkflowJob pipeline = farm.pipelineJob("pipeline", "node { gate 'pipeline-' + params.NAME }");
        pipeline.setConcurrentBuild(false);

        for (Job<?, ?> job : List.<Job<?, ?>>of(freestyle, pipeline)) {
            job.addProperty(new ParametersDefinitionProperty(new StringParameterDefinition("NAME")));
            for (String name : List.of("running", "low", "high")) {
                Cause cause = "high".equals(name) ? new Cause.UserIdCause() : new TimerTrigger.TimerTriggerCause();
                ParameterizedJobMixIn.scheduleBuild2(
                        job, 0, new CauseAction(cause), new ParametersAction(new StringParameterValue("NAME", name)));
                farm.settle();
            }
            farm.finishAll();

            assertThat(farm.started()).endsWith(job.getName() + "-high", job.getName() + "-low");
        }
    }

    @Test
    void shouldBlameACapOnlyOnceItIsReached() throws Exception {
        farm.policy("teams: [{name: capped, jobs: 'capped/**', maxExecutors: 2}]")
                .agents(1, 1, "");
        farm.freestyle("busy", "", "");
        for (String job : List.of("capped/a", "capped/b", "capped/c")) {
            farm.freestyle(job, "", "");
        }

        assertThat(jenkins.getQueue().getItems())
                .hasSize(3)
                .extracting(Queue.Item::getWhy)
                .allMatch(why -> why.contains("available executor"));
    }

    private FreeStyleProject needingRig(String name, String options) throws Exception {
        FreeStyleProject job = farm.freestyleJob(name, "", options);
        job.removeProperty(RequiredResourcesProperty.class);
        job.addProperty(new RequiredResourcesProperty("rig", null, null, null, null));
        return job;
    }
}
