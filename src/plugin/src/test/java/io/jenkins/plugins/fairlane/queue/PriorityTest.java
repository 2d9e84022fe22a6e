package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleBuild;
import hudson.model.queue.QueueTaskFuture;
import hudson.triggers.TimerTrigger;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import java.nio.charset.StandardCharsets;
import jenkins.branch.BranchSource;
import jenkins.scm.impl.mock.MockSCMController;
import jenkins.scm.impl.mock.MockSCMDiscoverBranches;
import jenkins.scm.impl.mock.MockSCMSource;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.multibranch.WorkflowMultiBranchProject;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.jvnet.hudson.test.JenkinsRule;

@ExtendWith(QuickPipelines.class)
class PriorityTest extends FarmTest {
    @BeforeEach
    void occupyTheOnlyExecutor() throws Exception {
        farm.agents(1, 1, "").freestyle("busy", "", "");
    }

    @Test
    void shouldOrderByTheNearestPriorityWithNoSettingsAtAll() throws Exception {
        farm.pipeline("low", "@Priority('low') _\nnode { gate 'low' }");
        farm.freestyle("plain", "", "");
        farm.pipeline("high", "@Priority('high') _\nnode { gate 'high' }");
        farm.pipeline(
                "lowered",
                "@Priority(1) _\nstage('slow') { withFairlane(priority: 'background') { node { gate 'lowered' } } }");
        farm.freestyle("urgent", "", "priority: urgent");

        farm.finishAll();

        assertThat(farm.started()).containsExactly("busy", "urgent", "high", "plain", "low", "lowered");
    }

    @Test
    void shouldLetTheFirstDeclarativeBuildPassAQueuedNightly() throws Exception {
        farm.freestyle("nightly", "", "");
        farm.pipeline("stage", """
                pipeline {
                    agent none
                    options { fairlane(priority: 'low') }
                    stages { stage('s') { options { withFairlane(priority: 2) }; agent any; steps { gate 'stage' } } }
                }""");
        WorkflowRun release = farm.pipeline("release", """
                pipeline {
                    agent any
                    options { fairlane(priority: 'urgent') }
                    stages { stage('s') { steps { gate 'release' } } }
                }""");

        farm.finishAll();

        assertThat(release.getNumber()).isEqualTo(1);
        assertThat(farm.started()).containsExactly("busy", "release", "stage", "nightly");
    }

    @Test
    void shouldGiveANewBranchItsRulesPriorityAndMatchRulesByCause() throws Exception {
        farm.policy("rules: [{jobs: 'app/**', priority: high}, {jobs: '**', cause: timer, priority: background}]");
        farm.freestyleJob("timed", "", "").scheduleBuild2(0, new TimerTrigger.TimerTriggerCause());
        farm.freestyle("manual", "", "");
        try (MockSCMController scm = MockSCMController.create()) {
            scm.createRepository("app");
            scm.addFile(
                    "app",
                    "master",
                    "Add a Jenkinsfile",
                    "Jenkinsfile",
                    "node { gate 'branch' }".getBytes(StandardCharsets.UTF_8));
            WorkflowMultiBranchProject project = farm.rule().createProject(WorkflowMultiBranchProject.class, "app");
            project.getSourcesList()
                    .add(new BranchSource(new MockSCMSource(scm, "app", new MockSCMDiscoverBranches())));
            project.scheduleBuild2(0).getFuture().get();
            farm.settle();

            farm.finishAll();
        }

        assertThat(farm.started()).containsExactly("busy", "branch", "manual", "timed");
    }

    @Test
    void shouldAgeWaitingTasksAndLowerClaimsThatATeamMayNotMake() throws Exception {
        farm.policy(
                "{agingSeconds: 100, teams: [{name: data, jobs: 'data/**', bestPriority: 4, allowExclusive: false}]}");
        farm.freestyle("old", "", "priority: 5");
        farm.advance(300);
        WorkflowRun pipeline = farm.block("data/pipeline", "", "priority: 1, exclusive: true");
        QueueTaskFuture<FreeStyleBuild> freestyle = farm.freestyle("data/freestyle", "", "priority: 2");
        farm.freestyle("new", "", "");

        farm.finishAll();

        assertThat(farm.started()).containsExactly("busy", "old", "new", "data/pipeline", "data/freestyle");
        assertThat(JenkinsRule.getLog(pipeline))
                .contains("[Fairlane] priority 1 (urgent) is lowered to 4 (low), the best that team data may claim")
                .contains("[Fairlane] exclusive is ignored");
        assertThat(JenkinsRule.getLog(freestyle.get())).contains("priority 2 (high) is lowered to 4 (low)");
    }
}
