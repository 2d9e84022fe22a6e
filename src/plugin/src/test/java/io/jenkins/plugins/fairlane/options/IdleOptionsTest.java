package io.jenkins.plugins.fairlane.options;

import static io.jenkins.plugins.fairlane.options.Pipelines.declarative;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import io.jenkins.plugins.fairlane.controller.Problems;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.WithJenkins;

/** Options that can have no effect get a line in the build's log, and others get none. */
@WithJenkins
class IdleOptionsTest {
    private static final String NO_BLOCK = "covers no node block";

    private JenkinsRule jenkins;

    @Test
    void shouldSayWhenOptionsCoverNoBlockOrHaveNoValue(JenkinsRule rule) throws Exception {
        jenkins = rule;
        jenkins.jenkins.setQuietPeriod(0);
        jenkins.createFreeStyleProject("downstream");

        assertSays("""
                pipeline {
                    agent any
                    stages {
                        stage('shares the agent') {
                            options { withFairlane(load: 12) }
                            steps { echo 'working' }
                        }
                        stage('skipped') {
                            options { withFairlane(load: 12) }
                            when { beforeAgent true; expression { false } }
                            agent any
                            steps { echo 'working' }
                        }
                    }
                }
                """, NO_BLOCK);
        assertSays(declarative("withFairlane(load: 7)", "retry(1)"), "does not cover the top-level agent (line 3)");
        assertSays(declarative("withFairlane(load: 7)", "retry(1)").replaceFirst("agent any", "agent none"));
        assertSays("""
                pipeline {
                    agent none
                    stages {
                        stage('all') {
                            matrix {
                                axes { axis { name 'AXIS'; values '4' } }
                                stages {
                                    stage('cell') {
                                        options { withFairlane(load: env.AXIS) }
                                        agent any
                                        steps { echo 'working' }
                                    }
                                }
                            }
                        }
                    }
                }
                """, "withFairlane: load has no value");
        assertSays(declarative("fairlane(load: env.ABSENT)", "retry(1)"), "fairlane: load has no value");
        assertSays(
                "properties([fairlane(maxBuilds: env.ABSENT)]); withFairlane(resources: [gpu: env.ABSENT]) { node {} }",
                "fairlane: maxBuilds has no value",
                "withFairlane: resources: gpu has no value");
        assertSays("withFairlane(load: 2) {}; node {}", "an empty withFairlane");
        assertSays("withFairlane(load: 2) { build 'downstream' }", NO_BLOCK);
        assertSays("""
                withFairlane(priority: 'high') { build 'downstream' }
                withFairlane(load: 2) {
                    parallel a: { echo 'a' }, b: { withFairlane(load: 3) { node {} } }, c: { echo 'c' }
                    echo 'afterwards'
                }
                """);
        assertThat(said("node { withFairlane(load: 2) { error 'failed' } }", Result.FAILURE))
                .singleElement()
                .asString()
                .contains(NO_BLOCK);
        assertThat(Problems.get().getMessages()).isEmpty();
    }

    private void assertSays(String script, String... lines) throws Exception {
        assertThat(said(script, Result.SUCCESS))
                .as(script)
                .zipSatisfy(List.of(lines), (line, part) -> assertThat(line).contains(part));
    }

    private List<String> said(String script, Result result) throws Exception {
        return JenkinsRule.getLog(jenkins.buildAndAssertStatus(result, new Pipelines(jenkins).job(script)))
                .lines()
                .filter(line -> line.contains("Fairlane: "))
                .toList();
    }
}
