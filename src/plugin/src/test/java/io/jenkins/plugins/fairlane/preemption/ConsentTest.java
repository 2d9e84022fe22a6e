package io.jenkins.plugins.fairlane.preemption;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.FixedLibrary;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.util.List;
import java.util.Map;
import org.jenkinsci.plugins.workflow.cps.CpsFlowExecution;
import org.jenkinsci.plugins.workflow.cps.GlobalVariable;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.libs.GlobalLibraries;
import org.jenkinsci.plugins.workflow.libs.LibraryConfiguration;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;

class ConsentTest extends FarmTest {
    @Test
    void shouldTouchOnlyBlocksThatHaveOptedInAndCanRunAgain() throws Exception {
        Contest contest = Contest.on(farm, 1);
        WorkflowRun unmarked = contest.pipeline("node { gate 'work' }");
        contest.urgentArrives();
        contest.ends(unmarked, Result.SUCCESS, "work", "urgent");
        assertThat(JenkinsRule.getLog(unmarked)).doesNotContainIgnoringCase("fairlane");

        GlobalLibraries.get().setLibraries(List.of(library("node", "steps.node"), library("shard", "node")));
        for (String blocks : List.of(
                "withFairlane(preemptible: false) { node { gate 'work' } }",
                "steps.node { gate 'work' }",
                "library 'node@1'; node { gate 'work' }",
                "node { catchError { gate 'work' } }",
                "node { warnError('flaky') { gate 'work' } }")) {
            WorkflowRun build = contest.victim(blocks);
            contest.urgentArrives();
            contest.ends(build, Result.SUCCESS, "work", "urgent");
        }

        WorkflowRun shared = contest.victim("library 'shard@1'; shard { gate 'work' }");
        contest.urgentArrives();
        contest.ends(shared, Result.SUCCESS, "work", "urgent", "work");
        assertThat(GlobalVariable.forJob(shared.getParent())).noneMatch(NodeVariable.class::isInstance);

        farm.policy("{preemption: priority, preemptAfterSeconds: 0, rules: [{jobs: 'victim*', preemptible: true}]}");
        WorkflowRun byRule = contest.pipeline("node { gate 'work' }");
        contest.urgentArrives();
        contest.ends(byRule, Result.SUCCESS, "work", "urgent", "work");

        farm.policy("{preemption: never, preemptAfterSeconds: 0}");
        WorkflowRun never = contest.victim("node { gate 'work' }");
        contest.urgentArrives();
        contest.ends(never, Result.SUCCESS, "work", "urgent");
        assertThat(JenkinsRule.getLog(never)).doesNotContain(RerunStep.NAME);
    }

    @Test
    void shouldWaitForTheRightMomentAndTheRightVictims() throws Exception {
        Contest contest = Contest.on(farm, 2);
        farm.policy("{preemption: always, preemptAfterSeconds: 10}");
        WorkflowRun pair = contest.victim(TestFarm.parallel("shard", 2));
        contest.urgentArrives();
        farm.freestyle("pressing", "", "priority: urgent");
        jenkins.doQuietDown();
        farm.advance(10);
        assertThat(farm.running()).containsOnlyKeys("shard1", "shard2");
        jenkins.doCancelQuietDown();
        farm.settle();
        assertThat(farm.running()).containsKey("urgent");
        assertThat(farm.running("shard")).as("always keeps minAgents").isEqualTo(1);
        farm.finishAll();
        assertThat(pair.getResult()).isEqualTo(Result.SUCCESS);

        farm.policy(Contest.POLICY);
        WorkflowRun clean = contest.victim("node { gate 'clean' }");
        farm.advance(1);
        WorkflowRun failing = farm.pipeline("failing", """
                withFairlane(%s) { node { try { error 'failed at the gate' } finally { gate 'finally' } } }""".formatted(Contest.OPTIONS));
        farm.freestyle("whole", "", "priority: urgent, exclusive: true");
        assertThat(farm.running()).as("it needs both, or neither").containsOnlyKeys("clean", "finally");
        jenkins.getQueue().clear();
        contest.urgentArrives();
        contest.ends(clean, Result.SUCCESS, "clean", "finally", "urgent", "clean");
        assertThat(failing.getResult()).isEqualTo(Result.FAILURE);

        WorkflowRun older = contest.victim("node { gate 'older' }");
        farm.advance(1);
        CpsFlowExecution paused =
                (CpsFlowExecution) farm.block("paused", "", Contest.OPTIONS).getExecution();
        paused.pause(true);
        contest.urgentArrives();
        assertThat(farm.running()).as("the next best gives way").containsOnlyKeys("paused", "urgent");
        paused.pause(false);
        contest.ends(older, Result.SUCCESS, "older", "paused", "urgent", "older");

        WorkflowRun later = contest.victim("node { catchError { gate 'caught' }; gate 'open' }");
        farm.freestyle("busy", "", "");
        contest.urgentArrives();
        farm.finish("caught");
        contest.ends(later, Result.SUCCESS, "caught", "busy", "open", "urgent", "caught", "open");
    }

    /** A library with one variable, of its own name, that runs a body on an agent. */
    private static LibraryConfiguration library(String name, String step) {
        return FixedLibrary.of(name, Map.of("vars/" + name + ".groovy", "def call(body) { " + step + " { body() } }"));
    }
}
