package io.jenkins.plugins.fairlane.soak;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.Functions;
import hudson.model.Computer;
import hudson.model.Executor;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.Patience;
import java.io.IOException;
import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.jenkinsci.plugins.workflow.cps.CpsFlowExecution;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.jvnet.hudson.test.JenkinsRule;

/**
 * Repeats scenarios whose outcome could depend on timing, {@code -Drace.rounds} times in one Jenkins, and dumps the
 * queue if a build does not end. Its name keeps it out of the ordinary tests.
 */
@Timeout(value = 1, unit = TimeUnit.DAYS)
class RaceRun extends FarmTest {
    private static final int ROUNDS = Integer.getInteger("race.rounds", 100);
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private static final String UNSTASHING = """
            pipeline {
                agent none
                options { fairlane(priority: 'low', preemptible: true) }
                stages {
                    stage('Build') {
                        agent any
                        steps { writeFile file: 'app', text: 'x' * 200000; stash 'app' }
                    }
                    stage('Test') {
                        parallel {
                            stage('A') { agent any; steps { unstash 'app'; unstash 'app'; unstash 'app' } }
                            stage('B') { agent any; steps { unstash 'app'; unstash 'app'; unstash 'app' } }
                        }
                    }
                }
            }""";

    private static final String UNSTASHING_ON_ONE_AGENT =
            UNSTASHING.replace("agent any;", "").replace("agent any", "").replace("agent none", "agent any");

    /** Were two outer blocks to start, neither would have an executor for its stages. */
    @Test
    void shouldEndConcurrentBuildsThatSetMaxBuildsAndNestTheirStages() throws Exception {
        farm.agents(1, 2, "");
        for (int round = 0; round < ROUNDS; round++) {
            // Every other round has a new job, whose first builds find no property on it.
            WorkflowJob job = farm.pipelineJob("app-" + round / 2, """
                    pipeline {
                        agent any
                        options { fairlane(maxBuilds: 1) }
                        stages {
                            stage('Build') { agent any; steps { echo 'built' } }
                            stage('Test') { agent any; steps { echo 'tested' } }
                        }
                    }""");
            List<WorkflowRun> builds = new ArrayList<>();
            for (int build = 0; build < 3; build++) {
                builds.add(job.scheduleBuild2(0).waitForStart());
            }
            shouldSucceed(round, builds);
        }
    }

    /** The taker arrives at another moment each time. */
    @Test
    void shouldEndABuildThatIsPreemptedInParallelStagesThatUnstash() throws Exception {
        farm.policy("{preemption: priority, preemptAfterSeconds: 0}").agents(1, 2, "");
        Random random = new Random(1);
        int preempted = 0;
        for (int round = 0; round < ROUNDS; round++) {
            WorkflowRun taker = farm.pipeline(
                    "release", "gate 'go'; withFairlane(priority: 'urgent', exclusive: true) { node { echo 'done' } }");
            WorkflowRun victim = farm.pipelineJob("app", round % 2 == 0 ? UNSTASHING : UNSTASHING_ON_ONE_AGENT)
                    .scheduleBuild2(0)
                    .waitForStart();
            Patience.await(
                    "the victim to unstash",
                    () -> JenkinsRule.getLog(victim).contains("unstash") || !victim.isBuilding());
            Thread.sleep(random.nextInt(40));
            farm.release("go", true);
            shouldSucceed(round, List.of(taker, victim));
            preempted += JenkinsRule.getLog(victim).contains("Preempted on") ? 1 : 0;
        }
        System.out.printf("Preempted in %d of %d rounds%n", preempted, ROUNDS);
        assertThat(preempted).as("rounds with a preemption").isPositive();
    }

    private void shouldSucceed(int round, List<WorkflowRun> builds) throws Exception {
        try {
            Patience.await("the builds to end", PATIENCE, () -> builds.stream().noneMatch(WorkflowRun::isLogUpdated));
            for (WorkflowRun build : builds) {
                farm.rule().assertBuildStatusSuccess(build);
            }
        } catch (AssertionError failure) {
            String dump = dump(builds);
            builds.stream().filter(WorkflowRun::isBuilding).forEach(WorkflowRun::doKill);
            throw new AssertionError("round " + round + "\n" + dump, failure);
        }
    }

    private String dump(List<WorkflowRun> builds) throws IOException {
        List<String> lines = new ArrayList<>(Problems.get().getMessages());
        for (Queue.Item item : jenkins.getQueue().getItems()) {
            lines.add("queued: " + item + ": " + item.getWhy());
        }
        for (Computer computer : jenkins.getComputers()) {
            for (Executor executor : computer.getExecutors()) {
                lines.add(executor.getName() + ": " + executor.getCurrentExecutable());
            }
        }
        farm.report().snapshot().running().forEach(running -> lines.add("seen as " + running));
        farm.report().plan().waits().forEach(wait -> lines.add("planned as " + wait));
        for (WorkflowRun build : builds) {
            lines.add(build + "\n" + JenkinsRule.getLog(build));
            if (build.getExecution() instanceof CpsFlowExecution execution) {
                lines.add(execution.getThreadDump().toString());
            }
        }
        for (ThreadInfo thread : Functions.getThreadInfos()) {
            lines.add(thread.toString());
        }
        return String.join("\n", lines);
    }
}
