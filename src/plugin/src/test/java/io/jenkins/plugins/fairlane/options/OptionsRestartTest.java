package io.jenkins.plugins.fairlane.options;

import static org.assertj.core.api.Assertions.assertThat;

import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.support.steps.input.InputAction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.TestExtension;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

class OptionsRestartTest {
    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @Test
    void shouldKeepAllOptionsThroughARestart() throws Throwable {
        sessions.then(jenkins -> {
            WorkflowJob job = new Pipelines(jenkins).job("""
                    @Priority(7) _
                    properties([fairlane(load: 2)])
                    withFairlane(placement: 'wide') { input 'Restarted?'; withFairlane(estimate: 5) { node {} } }
                    """);
            jenkins.waitForMessage("Restarted?", job.scheduleBuild2(0).waitForStart());
        });
        sessions.then(jenkins -> {
            WorkflowRun build =
                    jenkins.jenkins.getAllItems(WorkflowJob.class).get(0).getLastBuild();
            build.getAction(InputAction.class).getExecutions().get(0).doProceedEmpty();
            jenkins.assertBuildStatusSuccess(jenkins.waitForCompletion(build));
            assertThat(Pipelines.optionsOf(build))
                    .containsExactly("{priority=7, load=2, estimate=5.0, placement=wide}");
            assertThat(build.getActions(AnnotatedPriority.class)).hasSize(1);
        });
    }

    @TestExtension
    public static final class NodeLog extends Pipelines.NodeLogger {}
}
