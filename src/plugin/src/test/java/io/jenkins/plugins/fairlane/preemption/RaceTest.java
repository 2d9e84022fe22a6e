package io.jenkins.plugins.fairlane.preemption;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Futures;
import hudson.model.Result;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import java.util.List;
import java.util.function.Consumer;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jenkinsci.plugins.workflow.steps.TimeoutStepExecution;
import org.junit.jupiter.api.Test;
import org.junit.platform.commons.support.ReflectionSupport;

/** Aborts, timeouts and real failures are neither swallowed nor retried. */
class RaceTest extends FarmTest {
    private static final String STAGE_WITH_POST = """
            stages { stage('On an agent') { agent any; stages { stage('Work') {
                options { timeout(time: 1, unit: 'HOURS') }
                steps { gate 'work' }
                post { always { gate 'post' } }
            } } } }""";

    @Test
    void shouldKeepARealFailure() throws Exception {
        Contest contest = Contest.on(farm, 1);
        for (String blocks : List.of(
                "node { try { error 'failed at the gate' } finally { gate 'tidy' } }",
                "node { try { throw new Exception('failed at the gate') } finally { gate 'tidy' } }",
                "node { try { error 'failed at the gate' } catch (e) { gate 'tidy'; throw e } }",
                "node { parallel a: { error 'failed at the gate' }, b: { gate 'tidy' } }")) {
            WorkflowRun failing = contest.victim(blocks);
            contest.urgentArrives();
            contest.ends(failing, Result.FAILURE, "tidy", "urgent");
            assertThat(failing.getAction(PreemptionBadge.class)).isNull();
        }

        WorkflowRun inPost = contest.declarative("none", STAGE_WITH_POST);
        farm.fail("work");
        contest.urgentArrives();
        contest.ends(inPost, Result.FAILURE, "work", "post", "urgent");

        WorkflowRun atOnce =
                contest.victim("node { try { gate name: 'work', whenStopped: 'FAIL' } finally { gate 'tidy' } }");
        contest.urgentArrives();
        assertThat(farm.running()).containsOnlyKeys("tidy");
        contest.ends(atOnce, Result.FAILURE, "work", "tidy", "urgent");

        WorkflowRun inCleanUp = contest.victim("node { try { gate 'work' } finally { gate 'tidy' } }");
        contest.urgentArrives();
        farm.fail("tidy");
        contest.ends(inCleanUp, Result.FAILURE, "work", "tidy", "urgent");

        WorkflowRun sibling = contest.victim("parallel a: { error 'failed at the gate' }, b: { node { gate 'work' } }");
        contest.urgentArrives();
        contest.ends(sibling, Result.FAILURE, "work", "urgent", "work");

        WorkflowRun failFast = contest.declarative("none", """
                stages { stage('Both') { failFast true; parallel {
                    stage('A') { steps { gate 'sibling' } }
                    stage('B') { agent any; steps { gate 'work' }; post { always { gate 'post' } } }
                } } }""");
        contest.urgentArrives();
        farm.fail("sibling");
        contest.ends(failFast, Result.FAILURE, "sibling", "work", "post", "urgent");
    }

    @Test
    void shouldKeepAnAbortOrATimeout() throws Exception {
        Contest contest = Contest.on(farm, 1);
        List<Consumer<WorkflowRun>> interruptions = List.of(WorkflowRun::doStop, RaceTest::expireTimeout);
        for (Consumer<WorkflowRun> interrupt : interruptions) {
            WorkflowRun duringPost = contest.declarative("none", STAGE_WITH_POST);
            contest.urgentArrives();
            interrupt.accept(duringPost);
            farm.rule().waitForCompletion(duringPost);
            farm.settle();
            contest.ends(duringPost, Result.ABORTED, "work", "post", "urgent");
        }

        String slowToStop = "node { timeout(time: 1, unit: 'HOURS') { gate name: 'work', whenStopped: 'LINGER' } }";
        WorkflowRun timedOutFirst = contest.victim(slowToStop);
        expireTimeout(timedOutFirst);
        contest.urgentArrives();
        contest.ends(timedOutFirst, Result.ABORTED, "work", "urgent");
        assertThat(timedOutFirst.getAction(PreemptionBadge.class)).isNull();

        WorkflowRun abortedFirst = contest.victim(slowToStop);
        abortedFirst.getExecution().interrupt(Result.ABORTED);
        contest.urgentArrives();
        contest.ends(abortedFirst, Result.ABORTED, "work", "urgent");
        assertThat(abortedFirst.getAction(PreemptionBadge.class)).isNull();

        WorkflowRun whileQueued = contest.victim("node { gate 'work' }");
        contest.urgentArrives();
        whileQueued.doStop();
        farm.rule().waitForCompletion(whileQueued);
        contest.ends(whileQueued, Result.ABORTED, "work", "urgent");
        assertThat(jenkins.getQueue().getItems()).isEmpty();
    }

    /** The step goes by the system's clock, so this calls what its timer would. */
    private static void expireTimeout(WorkflowRun build) {
        StepExecution timeout = Futures.getUnchecked(build.getExecution().getCurrentExecutions(false)).stream()
                .filter(TimeoutStepExecution.class::isInstance)
                .findFirst()
                .orElseThrow();
        ReflectionSupport.invokeMethod(
                ReflectionSupport.findMethod(TimeoutStepExecution.class, "cancel")
                        .orElseThrow(),
                timeout);
    }
}
