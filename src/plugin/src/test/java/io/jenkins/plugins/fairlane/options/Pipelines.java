package io.jenkins.plugins.fairlane.options;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.testing.FixedLibrary;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.flow.StepListener;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.libs.LibraryConfiguration;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStep;
import org.jvnet.hudson.test.JenkinsRule;

/** Runs sandboxed Pipelines, and logs the options that each {@code node} block would be queued with. */
final class Pipelines {
    private final JenkinsRule jenkins;

    Pipelines(JenkinsRule jenkins) {
        this.jenkins = jenkins;
    }

    WorkflowJob job(String script) throws Exception {
        WorkflowJob job = jenkins.createProject(WorkflowJob.class);
        job.setDefinition(new CpsFlowDefinition(script, true));
        return job;
    }

    List<String> optionsOf(String script) throws Exception {
        return optionsOf(jenkins.buildAndAssertSuccess(job(script)));
    }

    static List<String> optionsOf(Run<?, ?> build) throws IOException {
        return JenkinsRule.getLog(build)
                .lines()
                .filter(line -> line.startsWith("node with "))
                .map(line -> line.substring("node with ".length()))
                .toList();
    }

    /** The log of a build that must fail without a stack trace. */
    String failureOf(String script) throws Exception {
        String log = JenkinsRule.getLog(jenkins.buildAndAssertStatus(Result.FAILURE, job(script)));
        assertThat(log).doesNotContain("\tat ", "Exception", "Also:");
        return log;
    }

    static String declarative(String options, String stageOptions) {
        return """
                pipeline {
                    agent any
                    options { %s }
                    stages {
                        stage('one') {
                            options { %s }
                            agent any
                            steps { echo 'working' }
                        }
                    }
                }
                """.formatted(options, stageOptions);
    }

    /** A library of one step, {@code greet}, and two classes named {@code Priority}. */
    static LibraryConfiguration library(String name, String greet) {
        return FixedLibrary.of(
                name,
                Map.of(
                        "vars/greet.groovy",
                        greet,
                        "src/Priority.groovy",
                        "class Priority { static String top() { 'theirs' } }",
                        "src/org/acme/Priority.groovy",
                        "package org.acme; @interface Priority { String value() }"));
    }

    static class NodeLogger implements StepListener {
        @Override
        public void notifyOfNewStep(Step step, StepContext context) {
            if (!(step instanceof ExecutorStep)) {
                return;
            }
            try {
                Run<?, ?> build = context.get(Run.class);
                Options options = StepOptions.of(context)
                        .orElse(AnnotatedPriority.of(build))
                        .orElse(FairlaneJobProperty.of(build.getParent()));
                context.get(TaskListener.class).getLogger().println("node with " + options.toMap());
            } catch (IOException | InterruptedException failure) {
                context.onFailure(failure);
            }
        }
    }
}
