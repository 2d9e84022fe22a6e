package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.CauseAction;
import hudson.model.Result;
import hudson.triggers.TimerTrigger;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.settings.MaxLoadProperty;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.io.IOException;
import java.util.Map;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

/** Each way of limiting a task holds in Jenkins, and goes on holding after a restart. */
class LimitsRestartTest {
    private static final String RELEASE = "teams: [{name: release, jobs: 'release/**'}]";

    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @Test
    void shouldHandOutResourcesByPriorityAndKeepTheirReservation() throws Throwable {
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule)
                    .policy("{upperBound: 0, resources: [{name: matlab, total: 2}, {name: emulator, perAgent: 1}]}");
            farm.agent("small", 4, "");
            MaxLoadProperty own = new MaxLoadProperty(null);
            own.setResources("emulator: 2");
            farm.agent("large", 4, "").getNodeProperties().add(own);
            farm.block("holder", "", "resources: [matlab: 1], estimate: 100");
            farm.freestyle("release", "", "resources: {matlab: 2}, priority: urgent");
            farm.block("nightly", "", "resources: [matlab: 1], estimate: 500");
            farm.branches("phones", "phone", 4, "resources: [emulator: 1]");
            farm.block("greedy", "", "resources: [matlab: 3]");
            assertThat(farm.running()).containsOnlyKeys("holder", "phone1", "phone2", "phone3");
        });
        restarted(farm -> {
            assertThat(farm.running()).containsOnlyKeys("holder", "phone1", "phone2", "phone3");
            assertThat(farm.why("release")).contains("waits for resource matlab: it needs 2 of 2");
            assertThat(farm.why("nightly")).contains("is held back, so that enough matlab is free");
            assertThat(farm.why("phones")).contains("waits for resource emulator");
            assertThat(farm.why("greedy")).contains("can never start: it needs 3 of resource matlab, whose total is 2");
            farm.finish("holder");
            assertThat(farm.running()).containsKey("release").doesNotContainKey("nightly");
            farm.finish("release", "phone1");
            assertThat(farm.running()).containsOnlyKeys("nightly", "phone2", "phone3", "phone4");
            farm.policy("resources: [{name: emulator, perAgent: 1}]");
            assertThat(farm.why("greedy")).contains("there is no resource named matlab");
        });
    }

    @Test
    void shouldKeepAResourceForItsTakerWhileTheVictimCleansUpElsewhere() throws Throwable {
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule).policy("{preemption: priority, resources: [{name: rig, total: 1}]}");
            farm.agent("linux", 2, "");
            farm.agent("mac", 1, "");
            farm.pipeline("nightly", """
withFairlane(resources: [rig: 1], priority: 'background', preemptible: true) {
    node('linux') { try { gate 'nightly' } catch (e) { gate 'clean-up'; throw e } }
}""");
            farm.block("release", "mac", "resources: [rig: 1], priority: 'urgent'");
            farm.advance(60);
            farm.block("other", "mac", "");
            assertThat(farm.running()).containsOnlyKeys("clean-up");
        });
        restarted(farm -> {
            assertThat(farm.running()).containsOnlyKeys("clean-up");
            farm.finish("clean-up");
            assertThat(farm.running()).containsOnlyKeys("release");
            farm.finish("release");
            assertThat(farm.running()).containsOnlyKeys("nightly", "other");
            farm.finishAll();
            assertThat(lastBuild(farm, "nightly").getResult()).isEqualTo(Result.SUCCESS);
        });
    }

    @Test
    void shouldCapAJobsBuildsAndBoundTheirPriorityByRule() throws Throwable {
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule)
                    .policy(
                            "rules: [{jobs: 'nightly', cause: timer, bestPriority: low}, {jobs: deploy, maxBuilds: 1, wholeBuilds: true}]")
                    .agents(1, 3, "");
            for (int build = 1; build <= 2; build++) {
                farm.branches("app", build + "-", 2, "maxBuilds: 1");
            }
            farm.block("filler", "", "");
            WorkflowRun nightly = farm.pipelineJob("nightly", "@Priority('urgent') _\nnode { gate 'nightly' }")
                    .scheduleBuild2(0, new CauseAction(new TimerTrigger.TimerTriggerCause()))
                    .waitForStart();
            farm.block("ordinary", "", "");
            farm.pipeline("deploy", "gate 'deploy' + BUILD_NUMBER").getParent().scheduleBuild2(0);
            farm.settle();
            assertThat(JenkinsRule.getLog(nightly))
                    .contains("is lowered to 4 (low), the best that a rule allows this build");
        });
        restarted(farm -> {
            assertThat(farm.running()).containsKey("deploy1").doesNotContainKey("deploy2");
            farm.finish("deploy1");
            farm.finish("deploy2");
            farm.finish("1-1");
            assertThat(farm.running()).containsOnlyKeys("1-2", "filler", "ordinary");
            assertThat(farm.reason("app")).contains("its job has reached maxBuilds 1");
            farm.finish("1-2", "filler");
            assertThat(farm.running()).containsOnlyKeys("2-1", "2-2", "ordinary");
        });
    }

    @Test
    void shouldWaitForAPreferredAgentOnlySoLong() throws Throwable {
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule);
            farm.agent("plain", 4, "linux");
            farm.agent("quick", 1, "linux ssd");
            farm.freestyle("first", "linux", "prefer: ssd");
            farm.freestyle("hasty", "linux", "prefer: ssd");
            assertThat(farm.running()).isEqualTo(Map.of("first", "quick", "hasty", "plain"));
            farm.finishAll();
            farm.block("busy", "quick", "");
            farm.block("patient", "linux", "prefer: 'ssd', preferSeconds: 300, priority: 'high'");
            farm.freestyle("brief", "linux", "prefer: ssd, preferSeconds: 100");
            farm.advance(60);
        });
        restarted(farm -> {
            assertThat(farm.why("brief")).contains("waits up to 100 s for an agent labelled ssd, which it prefers");
            farm.advance(40);
            farm.finish("busy");
            assertThat(farm.running()).isEqualTo(Map.of("patient", "quick", "brief", "plain"));
        });
    }

    @Test
    void shouldFailATaskThatHasWaitedTooLongInAWayThatAScriptCanCatch() throws Throwable {
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule).agents(1, 1, "");
            farm.block("running", "", "maxWaitSeconds: 10");
            farm.block("early", "", "maxWaitSeconds: 30");
            farm.block("uncaught", "", "maxWaitSeconds: 100");
            farm.pipeline(
                    "caught",
                    "try { withFairlane(maxWaitSeconds: 100) { node { gate 'never' } } } catch (e) { echo \"instead: ${e.message}\" }");
            farm.freestyle("freestyle", "", "maxWaitSeconds: 100");
            farm.block("lucky", "", "maxWaitSeconds: 101");
            farm.advance(99);
            assertThat(lastBuild(farm, "early").getResult()).isEqualTo(Result.FAILURE);
        });
        restarted(farm -> {
            String message = "did not start within maxWaitSeconds 100; last reason: waits for an executor on an agent";
            assertThat(farm.report().snapshot().waiting()).hasSize(4);
            farm.advance(1);
            farm.finish("running");

            assertThat(farm.running()).containsOnlyKeys("lucky");
            assertThat(Jenkins.get().getQueue().getItems()).isEmpty();
            assertThat(lastBuild(farm, "running").getResult()).isEqualTo(Result.SUCCESS);
            assertThat(lastBuild(farm, "uncaught").getResult()).isEqualTo(Result.FAILURE);
            assertThat(JenkinsRule.getLog(lastBuild(farm, "uncaught")))
                    .contains("ERROR: Fairlane: this task " + message)
                    .doesNotContain("\tat ");
            assertThat(lastBuild(farm, "caught").getResult()).isEqualTo(Result.SUCCESS);
            assertThat(JenkinsRule.getLog(lastBuild(farm, "caught")))
                    .contains("instead: Fairlane: this task " + message);
            assertThat(farm.rule()
                            .createWebClient()
                            .withJavaScriptEnabled(false)
                            .goTo("job/freestyle")
                            .getElementById("fl-timeout")
                            .getTextContent())
                    .contains(message);
        });
    }

    @Test
    void shouldKeepExecutorsIdleForTheOwnerInItsHours() throws Throwable {
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule)
                    .policy(
                            "{" + RELEASE
                                    + ", pools: [{name: macs, labels: mac, owner: release, keepIdle: 1, hours: \"TZ=Europe/Berlin\\n* 9-17 * * 1-5\"}]}")
                    .agents(2, 1, "mac");
            farm.block("borrower", "mac", "");
            farm.freestyle("second", "mac", "");
            assertThat(farm.running()).containsOnlyKeys("borrower");
        });
        restarted(farm -> {
            assertThat(farm.why("second")).contains("the idle executors are kept free for team release");
            farm.freestyle("release/app", "mac", "priority: background");
            assertThat(farm.running()).containsOnlyKeys("borrower", "release/app");
            farm.finish("release/app");
            farm.advance(9 * 3600 - 1);
            assertThat(farm.running()).containsOnlyKeys("borrower");
            farm.advance(1);
            assertThat(farm.running()).containsOnlyKeys("borrower", "second");
        });
    }

    @Test
    void shouldStartBeforeABookingOnlyWhatEndsInTime() throws Throwable {
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule)
                    .policy("bookings: [{labels: a1, hours: \"TZ=UTC\\n30-59 8 15 1 *\"}]")
                    .agents(1, 4, "");
            farm.freestyle("long", "", "estimate: 1801");
            farm.block("short", "", "estimate: 1800");
            assertThat(farm.running()).containsOnlyKeys("short");
            assertThat(farm.why("long")).contains("is not expected to end before agents that could take it are booked");
            farm.advance(1800);
        });
        restarted(farm -> {
            farm.block("tiny", "", "estimate: 1");
            assertThat(farm.why("tiny")).contains("waits because agents that could take it are booked for maintenance");
            assertThat(farm.running()).containsOnlyKeys("short");
            farm.advance(1800);
            assertThat(farm.running()).containsOnlyKeys("short", "long", "tiny");
        });
    }

    private void restarted(FarmCheck check) throws Throwable {
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);
            check.run(farm);
            farm.abortAll();
            assertThat(Problems.get().getMessages()).isEmpty();
        });
    }

    private static WorkflowRun lastBuild(TestFarm farm, String job) throws IOException {
        return farm.job(WorkflowJob.class, job).getLastBuild();
    }

    private interface FarmCheck {
        void run(TestFarm farm) throws Exception;
    }
}
