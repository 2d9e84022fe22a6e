package io.jenkins.plugins.fairlane.options;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Action;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.testing.SharedJenkinsTest;
import io.jenkins.plugins.fairlane.testing.Stored;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jenkinsci.plugins.pipeline.modeldefinition.parser.Converter;
import org.jenkinsci.plugins.pipeline.modeldefinition.parser.RuntimeASTTransformer;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.cps.replay.ReplayAction;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.libs.GlobalLibraries;
import org.jenkinsci.plugins.workflow.libs.GlobalUntrustedLibraries;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.TestExtension;

class PriorityAnnotationTest extends SharedJenkinsTest {
    private static final String DECLARATIVE =
            "pipeline { agent any; stages { stage('one') { steps { echo 'working' } } } }";
    private static final String GREET = "def call() { echo 'hello' }";

    @Test
    void shouldSetThePriorityOfABuildBesideAnyLibrary() throws Exception {
        Pipelines pipelines = new Pipelines(rule);
        GlobalLibraries.get()
                .setLibraries(List.of(
                        Pipelines.library("tools", GREET), Pipelines.library("trusted", "@Priority(1) _\n" + GREET)));
        GlobalUntrustedLibraries.get()
                .setLibraries(List.of(Pipelines.library("untrusted", "@Priority(1) _\n" + GREET)));

        for (String header : List.of(
                "@Priority(2) _",
                "@Priority(value = 'HIGH') _",
                "@Library('tools') _\n@Priority(2) _",
                "@Priority(2) _\n@Library('tools') _",
                "@Priority(2) @Library('tools') _",
                "@Priority(2) import java.util.List",
                "@Priority(2) import java.util.*",
                "@Priority(2) def kept = 1\nassert kept == 1",
                "import io.jenkins.plugins.fairlane.annotation.Priority\n@Priority(2) _",
                "@Library('tools') import org.acme.Priority\n@io.jenkins.plugins.fairlane.annotation.Priority(2) _")) {
            assertThat(pipelines.optionsOf(header + "\n" + DECLARATIVE))
                    .as(header)
                    .containsExactly("{priority=2}");
        }
        assertThat(pipelines.optionsOf("@Library('tools') import org.acme.Priority\n@Priority('theirs') _\nnode {}"))
                .containsExactly("{}");
        assertThat(pipelines.optionsOf(
                        "@Library('tools') @Priority(2) _\nassert Priority.top() == 'theirs'\ngreet()\nnode {}"))
                .containsExactly("{priority=2}");

        for (String elsewhere : List.of(
                "@Library('trusted') _\ngreet()", "@Library('untrusted') _\ngreet()", "evaluate('@Priority(1) _')")) {
            WorkflowRun build = rule.buildAndAssertSuccess(pipelines.job(elsewhere + "\nnode {}"));
            rule.assertLogContains("@Priority is ignored", build);
            assertThat(Pipelines.optionsOf(build)).containsExactly("{}");
        }

        WorkflowRun first = rule.buildAndAssertSuccess(pipelines.job("@Priority(2) _\nnode {}"));
        Run<?, ?> replayed = (Run<?, ?>) first.getAction(ReplayAction.class)
                .run("@Priority(5) _\nnode {}", Map.of())
                .get();
        assertThat(Pipelines.optionsOf(replayed)).containsExactly("{priority=5}");

        replayed.replaceAction((Action) Run.XSTREAM2.fromXML(Stored.text("annotated-priority.xml")));
        assertThat(AnnotatedPriority.of(replayed).priority()).isEqualTo(2);

        RuntimeASTTransformer.SCRIPT_SPLITTING_TRANSFORMATION = true;
        try {
            assertThat(pipelines.optionsOf("@Priority(2) _\n" + DECLARATIVE)).containsExactly("{priority=2}");
        } finally {
            RuntimeASTTransformer.SCRIPT_SPLITTING_TRANSFORMATION = false;
        }
    }

    @Test
    void shouldReportAWrongAnnotationInTheBuildAndInTheEditor() throws Exception {
        Pipelines pipelines = new Pipelines(rule);
        Map<String, String> mistakes = Map.of(
                "@Priority('soon') _", "@Priority: priority must be a whole number from 1 to 1000, or one of urgent",
                "@Priority(0) _", "not '0'",
                "@Priority(params.P) _", "For a computed value, use withFairlane",
                "@Priority _", "takes one constant",
                "@Priority('') _", "takes one constant",
                "@Priority(level = 1) _", "takes one constant",
                "@Priority(1) _\n@Priority(2) _", "only once");
        for (Map.Entry<String, String> mistake : mistakes.entrySet()) {
            String script = mistake.getKey() + "\nnode {}";
            assertThat(pipelines.failureOf(script)).contains("ERROR: @Priority", mistake.getValue());
            assertThat(editorsVerdict(script)).contains("fail", mistake.getValue());
        }
        assertThat(editorsVerdict("@Priority(2) _\n" + DECLARATIVE)).contains("success");
        assertThat(Converter.scriptToPipelineDef("@Priority(2) _\n" + DECLARATIVE))
                .as("the linter's model")
                .isNotNull();
    }

    private String editorsVerdict(String script) throws IOException {
        return jenkins.getDescriptorByType(CpsFlowDefinition.DescriptorImpl.class)
                .doCheckScriptCompile(rule.createProject(WorkflowJob.class), script)
                .toString();
    }

    @TestExtension
    public static final class NodeLog extends Pipelines.NodeLogger {}
}
