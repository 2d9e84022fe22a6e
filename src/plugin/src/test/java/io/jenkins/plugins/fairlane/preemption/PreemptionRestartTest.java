package io.jenkins.plugins.fairlane.preemption;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import hudson.model.Result;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.testing.TestClock;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

class PreemptionRestartTest {
    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @Test
    void shouldStayGreenAndKeepItsPlaceThroughARestartAtEveryStage() throws Throwable {
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule);
            Contest contest = Contest.on(farm, 1);
            contest.victim("""
                    node {
                        try { error 'handled' } catch (e) { }
                        try { gate 'work' } finally { gate 'clean-up' }
                    }
                    node { gate 'last' }""");
            farm.advance(10);
            farm.block("later", "", "priority: 'low'");
        });
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);
            assertThat(farm.running()).containsOnlyKeys("work");
            farm.block("urgent", "", "priority: 'urgent'");
            assertThat(farm.running()).containsOnlyKeys("clean-up");
        });
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);
            assertThat(farm.running()).containsOnlyKeys("clean-up");
            assertThat(farm.report().plan().waits())
                    .as("the room is still kept")
                    .filteredOn(wait -> "urgent".equals(wait.task().job()))
                    .extracting(Wait::reason)
                    .containsExactly(Reason.CLEAN_UP);
            farm.finish("clean-up");
            assertThat(farm.running()).containsOnlyKeys("urgent");
        });
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);
            assertThat(farm.report().snapshot().waiting())
                    .extracting(Task::job, Task::preemptions, Task::submitted)
                    .containsExactly(tuple("victim0", 1, TestClock.START), tuple("later", 0, TestClock.START + 10));
            Contest contest = new Contest(farm);
            farm.finish("urgent");
            farm.freestyle("pressing", "", "priority: urgent");
            assertThat(farm.running()).as("it has given way once already").containsOnlyKeys("work");
            farm.finish("work");
            farm.finish("clean-up");
            farm.finish("pressing");

            farm.freestyle("again", "", "priority: urgent");

            WorkflowRun victim = lastBuild(rule, "victim0");
            contest.ends(
                    victim,
                    Result.SUCCESS,
                    "work",
                    "clean-up",
                    "urgent",
                    "work",
                    "clean-up",
                    "pressing",
                    "last",
                    "again",
                    "last",
                    "later");
            assertThat(victim.getAction(PreemptionBadge.class).getText())
                    .isEqualTo("Gave way 2 times to urgent #1, again #1.");
            assertThat(lastBuild(rule, "urgent")
                            .getAction(PreemptionBadge.class)
                            .getText())
                    .isEqualTo("Preempted a task of victim0 #1.");
            assertThat(Problems.get().getMessages()).isEmpty();
        });
    }

    /** Like {@code sh}, the gate forgets at a restart why it was told to stop, and ends with a failure of its own. */
    @Test
    void shouldRunABlockAgainWhoseStepWasStillExitingAtTheRestart() throws Throwable {
        sessions.then(rule -> {
            Contest contest = Contest.on(new TestFarm(rule), 1);
            contest.declarative("none", """
     stages { stage('Work') { agent any; steps { gate name: 'work', whenStopped: 'LINGER' }; post { always { gate 'post' } } } }""");
            contest.urgentArrives();
        });
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);
            farm.fail("work");
            new Contest(farm)
                    .ends(lastBuild(rule, "victim0"), Result.SUCCESS, "work", "post", "urgent", "work", "post");
        });
    }

    private static WorkflowRun lastBuild(JenkinsRule rule, String job) {
        return rule.jenkins.getItemByFullName(job, WorkflowJob.class).getLastBuild();
    }
}
