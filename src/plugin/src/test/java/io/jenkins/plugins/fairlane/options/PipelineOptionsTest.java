package io.jenkins.plugins.fairlane.options;

import static io.jenkins.plugins.fairlane.options.Pipelines.declarative;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.ParametersDefinitionProperty;
import hudson.model.StringParameterDefinition;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.SharedJenkinsTest;
import java.util.List;
import java.util.Map;
import org.jenkinsci.plugins.pipeline.modeldefinition.parser.Converter;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.TestExtension;

class PipelineOptionsTest extends SharedJenkinsTest {
    @Test
    void shouldGiveEachNodeTheNearestValueOfEachOption() throws Exception {
        Pipelines pipelines = new Pipelines(rule);
        assertThat(pipelines.optionsOf("""
                @Priority('high') _
                properties([fairlane(priority: 9, load: 2)])
                node {}
                def result = withFairlane(priority: 'low', minAgents: 4) {
                    parallel a: { withFairlane(load: 5, maxAgents: 2) { node {} } }
                    withFairlane { node {} }
                    'returned'
                }
                assert result == 'returned'
                node {}
                """))
                .containsExactly(
                        "{priority=2, load=2}",
                        "{priority=4, load=5, minAgents=2, maxAgents=2}",
                        "{priority=4, load=2, minAgents=4}",
                        "{priority=2, load=2}");

        assertThat(pipelines.optionsOf(declarative(
                        "fairlane(priority: 'high', load: 10, estimate: 1.5, preemptible: true)",
                        "withFairlane(priority: 1, exclusive: true, placement: 'wide', load: '3')")))
                .containsExactly(
                        "{priority=2, load=10, estimate=1.5, preemptible=true}",
                        "{priority=1, load=3, estimate=1.5, exclusive=true, placement=wide, preemptible=true}");
        assertThat(pipelines.optionsOf(declarative("withFairlane(load: 7)", "retry(1)")))
                .as("a top-level wrapper comes after the top-level agent")
                .containsExactly("{}", "{load=7}");

        String fromParameters =
                "priority: params.P, load: \"${params.L}\", exclusive: params.X, maxAgents: params.EMPTY, estimate: params.ABSENT";
        for (String script : List.of(
                "properties([fairlane(%1$s)]); node {}; withFairlane(%1$s) { node {} }".formatted(fromParameters),
                declarative("fairlane(" + fromParameters + ")", "withFairlane(" + fromParameters + ")"))) {
            WorkflowJob job = pipelines.job(script);
            job.addProperty(new ParametersDefinitionProperty(
                    new StringParameterDefinition("P", "High"), new StringParameterDefinition("L", " 4 "),
                    new StringParameterDefinition("X", "true"), new StringParameterDefinition("EMPTY", "")));
            assertThat(Pipelines.optionsOf(rule.buildAndAssertSuccess(job)))
                    .hasSize(2)
                    .containsOnly("{priority=2, load=4, exclusive=true}");
        }

        WorkflowJob edited = pipelines.job(declarative("fairlane(load: 2)", "retry(1)"));
        rule.buildAndAssertSuccess(edited);
        edited.setDefinition(new CpsFlowDefinition(declarative("fairlane(load: 3)", "retry(1)"), true));
        assertThat(Pipelines.optionsOf(rule.buildAndAssertSuccess(edited))).containsOnly("{load=3}");
        edited.setDefinition(new CpsFlowDefinition(declarative("retry(1)", "retry(1)"), true));
        assertThat(Pipelines.optionsOf(rule.buildAndAssertSuccess(edited))).containsOnly("{}");
    }

    @Test
    void shouldLetAScriptDescribeTheLimitOfAnAgent() throws Exception {
        WorkflowJob job = new Pipelines(rule).job("");
        job.setDefinition(new CpsFlowDefinition(
                "echo \"limit ${fairlane(maxLoad: 8).instantiate(hudson.slaves.NodeProperty).maxLoad}\"", false));
        rule.assertLogContains("limit 8", rule.buildAndAssertSuccess(job));
    }

    @Test
    void shouldFailAWrongOptionWithOneLine() throws Exception {
        Pipelines pipelines = new Pipelines(rule);
        Map<String, String> mistakes = Map.of(
                "load: 0", "load must be a whole number from 1 to 1000000000, not '0'",
                "exclusive: \"${'per' + 'haps'}\"", "exclusive must be true or false, not 'perhaps'",
                "priority: [1]", "priority must be a whole number from 1 to 1000, or one of urgent, high",
                "prio: 1", "unknown key 'prio'; the keys are priority, load, cpus",
                "minAgents: 1 + 2, maxAgents: 2", "minAgents must be at most maxAgents",
                "'high'", "options need their names");
        for (Map.Entry<String, String> mistake : mistakes.entrySet()) {
            String property = "fairlane(" + mistake.getKey() + ")";
            String step = "withFairlane(" + mistake.getKey() + ")";
            for (String script : List.of("properties([" + property + "])", declarative(property, "retry(1)"))) {
                assertThat(pipelines.failureOf(script)).contains("ERROR: fairlane: " + mistake.getValue());
            }
            for (String script : List.of(step + " {}", declarative("retry(1)", step))) {
                assertThat(pipelines.failureOf(script)).contains("ERROR: withFairlane: " + mistake.getValue());
            }
        }
        assertThat(pipelines.failureOf("def options = [prio: 1]; withFairlane(options) {}"))
                .contains("unknown key 'prio'");
        assertThat(pipelines.failureOf("def options = [prio: 1]; properties([fairlane(options)])"))
                .contains("unknown key 'prio'");
        assertThat(pipelines.failureOf("def options = [load: 2.5]; properties([fairlane(options)])"))
                .contains("ERROR: fairlane: load must be a whole number");
        assertThat(pipelines.failureOf("echo 'begun'\nwithFairlane(placement: 'narrow') {}"))
                .contains("ERROR: withFairlane: placement must be one of deep, wide, not 'narrow' (line 2)")
                .doesNotContain("begun");
    }

    @Test
    void shouldLetAScriptCatchAWrongOption() throws Exception {
        WorkflowJob job = new Pipelines(rule).job("""
                def configure() { properties([fairlane(load: 'c')]) }
                properties([fairlane(load: 2)])
                try { properties([fairlane(load: 'a')]) } catch (Exception e) { echo "caught ${e.message}" }
                try { def all = [fairlane(load: 'b'.trim())]; properties(all) } catch (Exception e) { echo "caught ${e.message}" }
                try { configure() } catch (Exception e) { echo "caught ${e.message}" }
                try { withFairlane(load: 'd') {} } catch (Exception e) { echo "caught ${e.message}" }
                catchError(buildResult: 'SUCCESS') { properties([fairlane(load: 'e')]) }
                node {}
                """);
        WorkflowRun build = rule.buildAndAssertSuccess(job);
        String refused = "load must be a whole number from 1 to 1000000000, not ";
        assertThat(JenkinsRule.getLog(build))
                .contains(
                        "caught fairlane: " + refused + "'a'",
                        "caught fairlane: " + refused + "'b'",
                        "caught fairlane: " + refused + "'c'",
                        "caught withFairlane: " + refused + "'d'",
                        "ERROR: fairlane: " + refused + "'e'")
                .doesNotContain("\tat ");
        assertThat(Pipelines.optionsOf(build)).containsExactly("{load=2}");
    }

    @Test
    void shouldTakeEverySpellingOfAValue() throws Exception {
        Pipelines pipelines = new Pipelines(rule);
        String spelt = "priority: '12', load: ' 10 ', estimate: '6e2', exclusive: 'Yes', placement: 'WIDE',"
                + " preemptible: 'off', minAgents: 2.0, maxAgents: ''";
        String scripted = spelt.replace("minAgents", "MIN_AGENTS");
        for (String script : List.of(
                "properties([fairlane(%s)]); node {}".formatted(scripted),
                "withFairlane(%s) { node {} }".formatted(scripted),
                declarative("fairlane(" + spelt + ")", "retry(1)"),
                declarative("retry(1)", "withFairlane(" + spelt + ")"))) {
            assertThat(pipelines.optionsOf(script))
                    .last()
                    .isEqualTo("{priority=12, load=10, estimate=600.0, exclusive=true, placement=wide,"
                            + " preemptible=false, minAgents=2}");
        }
        assertThat(Converter.scriptToPipelineDef(
                        declarative("fairlane(priority: 'high', estimate: 60)", "withFairlane(priority: 1)")))
                .as("Declarative's linter")
                .isNotNull();
    }

    @TestExtension
    public static final class NodeLog extends Pipelines.NodeLogger {}

    @Test
    void shouldAddUpResourcesFromEveryPlaceAndRefuseAnUnknownOne() throws Exception {
        Pipelines pipelines = new Pipelines(rule);
        FairlaneSettings.get()
                .apply(Map.of(
                        "resources", List.of(Map.of("name", "matlab", "total", 5), Map.of("name", "rig", "total", 1))));
        String declarative = Pipelines.declarative(
                "fairlane(resources: [matlab: 1], maxBuilds: 2)", "withFairlane(resources: ['rig'], prefer: 'ssd')");

        assertThat(Converter.scriptToPipelineDef(declarative)).isNotNull();
        assertThat(pipelines.optionsOf(declarative))
                .containsExactly(
                        "{maxBuilds=2, resources=matlab: 1}", "{maxBuilds=2, resources=matlab: 1, rig: 1, prefer=ssd}");
        assertThat(
                        pipelines.optionsOf(
                                "def n = 2; withFairlane(resources: [matlab: 4, rig: 1]) { withFairlane(resources: [matlab: n]) { node {} } }"))
                .containsExactly("{resources=matlab: 2, rig: 1}");
        for (String script : List.of(
                "withFairlane(resources: [mathlab: 1]) { node {} }",
                "properties([fairlane(resources: 'mathlab')])",
                Pipelines.declarative("fairlane(resources: [mathlab: 1])", "withFairlane(load: 1)"))) {
            assertThat(pipelines.failureOf(script))
                    .contains("unknown resource 'mathlab'; the resources are matlab, rig");
        }
        assertThat(pipelines.failureOf("echo 'first'; withFairlane(resources: [matlab: -1]) {}"))
                .contains("resources must be names with whole numbers")
                .doesNotContain("first");
        assertThat(pipelines.failureOf("withFairlane(prefer: 'a &&') {}"))
                .contains("prefer must be a label or a label expression");
    }
}
