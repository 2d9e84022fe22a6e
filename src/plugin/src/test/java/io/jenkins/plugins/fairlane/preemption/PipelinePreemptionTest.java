package io.jenkins.plugins.fairlane.preemption;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.Functions;
import hudson.model.Result;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.TestClock;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jenkins.model.InterruptedBuildAction;
import org.jenkinsci.plugins.workflow.actions.TagsAction;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;

class PipelinePreemptionTest extends FarmTest {
    @Test
    void shouldRunOnlyThePreemptedBlockAgainOnceItHasCleanedUp() throws Exception {
        Contest contest = Contest.on(farm, 2);
        farm.policy("{preemption: priority, preemptAfterSeconds: 60}");
        WorkflowRun shards = contest.victim("""
                parallel failFast: true,
                    first: { node { gate 'first' } },
                    second: {
                        gate 'between'
                        echo 'it gave ' + node { try { gate 'second'; return 42 } finally { gate 'clean-up' } }
                    }""");
        farm.advance(1);
        farm.finish("between");
        farm.advance(1);
        farm.freestyle("later", "", "priority: low");
        WorkflowRun urgent = farm.block("urgent", "", "priority: 'urgent'");
        farm.advance(59);
        assertThat(farm.running()).containsOnlyKeys("first", "second");

        farm.advance(1);
        assertThat(farm.running()).containsOnlyKeys("first", "clean-up");
        farm.advance(300);
        assertThat(farm.running()).as("no second victim").containsOnlyKeys("first", "clean-up");
        farm.finish("clean-up");
        assertThat(farm.running()).containsOnlyKeys("first", "urgent");
        assertThat(farm.report().snapshot().waiting())
                .filteredOn(task -> task.preemptions() == 1)
                .extracting(Task::submitted)
                .containsExactly(TestClock.START + 1);

        farm.finishAll();
        assertThat(farm.started()).filteredOn("first"::equals).hasSize(1);
        assertThat(farm.started()).filteredOn("second"::equals).hasSize(2);
        assertThat(shards.getResult()).isEqualTo(Result.SUCCESS);
        assertThat(shards.getAction(InterruptedBuildAction.class)).isNull();
        assertThat(JenkinsRule.getLog(shards))
                .contains("[Fairlane] Preempted on a1", "it gave 42")
                .doesNotContain("urgent", "expected to call");
        assertThat(JenkinsRule.getLog(urgent))
                .contains("[Fairlane] Preempted a task of another build on a1")
                .doesNotContain(shards.getParent().getName());
    }

    @Test
    void shouldStayGreenWhateverIsAroundOrInsideTheBlock() throws Exception {
        Contest contest = Contest.on(farm, 1);
        for (String blocks : List.of(
                "retry(3) { node('a1') { gate 'work' } }",
                "node(label: 'a1') { retry(3) { gate 'work' } }",
                "catchError { node { gate 'work' } }",
                "node { catchError(catchInterruptions: false) { gate 'work' } }",
                "node { try { gate 'work' } catch (e) { echo 'swallowed' } }",
                "node { try { timeout(time: 1, unit: 'MILLISECONDS') { sleep 600 } } catch (e) { }; gate 'work' }",
                "node { int n = 0; retry(2) { if (n++ == 0) { error 'flaky' } }; gate 'work' }",
                "node { writeFile file: 'lib.groovy', text: 'def work() { node { gate \"work\" } }; this'; lib = load 'lib.groovy' }; lib.work()")) {
            WorkflowRun build = contest.victim(blocks);
            farm.awaitGates(1);
            contest.urgentArrives();
            contest.ends(build, Result.SUCCESS, "work", "urgent", "work");
        }

        WorkflowRun branching = contest.victim("""
                int n = 0
                node {
                    parallel failFast: true,
                        a: { if (n++ == 0) { sleep 600 } },
                        b: { gate name: 'b', whenStopped: 'LINGER' }
                }""");
        contest.urgentArrives();
        contest.ends(branching, Result.SUCCESS, "b", "urgent", "b");

        WorkflowRun missed = contest.victim("node { gate name: 'ending', whenStopped: 'SUCCEED'; gate 'next' }");
        contest.urgentArrives();
        assertThat(farm.running()).as("the lost interruption is repeated").containsOnlyKeys("urgent");
        contest.ends(missed, Result.SUCCESS, "ending", "next", "urgent", "ending", "next");

        WorkflowRun once = contest.victim("node { gate 'work' }");
        contest.urgentArrives();
        farm.finish("urgent");
        contest.urgentArrives();
        assertThat(farm.running()).as("maxPreemptions is 1").containsOnlyKeys("work");
        contest.ends(once, Result.SUCCESS, "work", "urgent", "work", "urgent");
    }

    @Test
    void shouldRepeatADeclarativeStageOrTopLevelAgent() throws Exception {
        Contest contest = Contest.on(farm, 1);
        String post = Stream.of("always", "aborted", "failure", "success", "notBuilt", "unsuccessful", "cleanup")
                .map(condition -> condition + " { echo 'ran " + condition + "' }")
                .collect(Collectors.joining("\n", "post {\n", "\n}"));
        WorkflowRun stages = contest.pipeline("""
                pipeline {
                    agent none
                    stages {
                        stage('One') { agent any; steps { gate 'one' } }
                        stage('Two') {
                            options { withFairlane(%s); retry(2) }
                            agent { label 'a1' }
                            steps { gate 'two' }
                            %s
                        }
                    }
                }""".formatted(Contest.OPTIONS, post));
        farm.finish("one");
        contest.urgentArrives();
        assertThat(JenkinsRule.getLog(stages).lines().filter(line -> line.startsWith("ran ")))
                .containsExactlyInAnyOrder("ran always", "ran notBuilt", "ran unsuccessful", "ran cleanup");
        contest.ends(stages, Result.SUCCESS, "one", "two", "urgent", "two");
        assertThat(JenkinsRule.getLog(stages)).containsOnlyOnce("ran success");
        assertThat(Contest.nodesOf(stages)).allMatch(node -> TagsAction.getTagValue(node, "STAGE_STATUS") == null);

        WorkflowRun whole = contest.declarative("any", """
                stages { stage('One') { steps { gate 'one' } }; stage('Two') { steps { gate 'two' } } }
                post { always { gate 'post' } }""");
        farm.finish("one");
        contest.urgentArrives();
        contest.ends(whole, Result.SUCCESS, "one", "two", "post", "urgent", "one", "two", "post");

        // As junit does when the stopped run has left no reports.
        WorkflowRun reports = contest.declarative("none", """
                stages { stage('Test') { agent any; steps { gate 'test' }; post { always { gate 'report' } } } }""");
        contest.urgentArrives();
        farm.fail("report");
        contest.ends(reports, Result.SUCCESS, "test", "report", "urgent", "test", "report");
    }

    @Test
    void shouldPreferIdleBlocksAndStopRealProcesses() throws Exception {
        Contest contest = Contest.on(farm, 2);
        for (String idle : List.of("sleep 600", "input 'Go on?'", "parallel a: { sleep 600 }, b: { echo 'done' }")) {
            WorkflowRun waiting = contest.victim("int n = 0; node { if (n++ == 0) { " + idle + " } }");
            farm.advance(1);
            farm.block("busy", "", Contest.OPTIONS);
            contest.urgentArrives();
            assertThat(farm.running()).as("though the busy one is newer").containsOnlyKeys("busy", "urgent");
            contest.ends(waiting, Result.SUCCESS, "busy", "urgent");
            assertThat(waiting.getAction(PreemptionBadge.class).getText()).matches("Gave way once to urgent #\\d\\.");
        }

        WorkflowRun nested = contest.victim("node { gate 'outer'; node { gate 'inner' }; gate 'after' }");
        farm.finish("outer");
        contest.urgentArrives();
        assertThat(farm.running()).as("an awaited block is no victim").containsOnlyKeys("inner");
        contest.ends(nested, Result.SUCCESS, "outer", "inner", "urgent", "after");

        if (!Functions.isWindows()) {
            contest.begin();
            farm.block("busy", "", "");
            WorkflowRun shell = farm.pipelineJob("shell", """
                    int n = 0
                    withFairlane(preemptible: true) { node { sh(n++ == 0 ? 'sleep 600' : 'true') } }""").scheduleBuild2(0).waitForStart();
            farm.rule().waitForMessage("+ sleep 600", shell);
            contest.urgentArrives();
            contest.ends(shell, Result.SUCCESS, "busy", "urgent");
        }
    }
}
