package io.jenkins.plugins.fairlane.recording;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.SeparateJenkins;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.sf.json.JSONObject;
import org.jenkinsci.plugins.workflow.actions.TimingAction;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.graphanalysis.DepthFirstScanner;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.support.steps.input.InputAction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.RealJenkinsExtension;

/** Fairlane arrives while a Pipeline is inside {@code node}, on the built-in node with the labels linux and fast. */
class InstalledMidBuildTest {
    private static final String SCRIPT = """
            stage('build') { node('linux') { echo 'built' } }
            stage('test') { node('linux && fast') { node('fast') { input 'go on?' } } }
            stage('ship') { node('linux') { echo 'shipped' } }""";

    @RegisterExtension
    private final RealJenkinsExtension controller = SeparateJenkins.withOnly(
                    "workflow-job", "workflow-basic-steps", "pipeline-input-step", "pipeline-stage-step")
            .omitPlugins("fairlane");

    @Test
    void shouldRecordAllBlocksUnderTheirLabelsAfterAnUpload() throws Throwable {
        String plugin = plugin();
        controller.then(rule -> {
            begin(rule);
            Path uploaded = rule.jenkins.getRootDir().toPath().resolve("plugins/fairlane.hpl");
            rule.jenkins
                    .getPluginManager()
                    .dynamicLoad(Files.copy(Path.of(plugin), uploaded).toFile());
            finish(rule);
        });
    }

    @Test
    void shouldRecordAllBlocksUnderTheirLabelsAfterARestart() throws Throwable {
        controller.then(InstalledMidBuildTest::begin);
        Files.copy(Path.of(plugin()), controller.getHome().toPath().resolve("plugins/fairlane.hpl"));
        controller.then(InstalledMidBuildTest::finish);
    }

    private String plugin() throws Exception {
        return Path.of(getClass().getResource("/the.hpl").toURI()).toString();
    }

    private static void begin(JenkinsRule rule) throws Exception {
        rule.jenkins.setLabelString("linux fast");
        WorkflowJob job = rule.createProject(WorkflowJob.class, "app");
        job.setDefinition(new CpsFlowDefinition(SCRIPT, true));
        rule.waitForMessage("go on?", job.scheduleBuild2(0).waitForStart());
    }

    private static void finish(JenkinsRule rule) throws Exception {
        JenkinsRule.WebClient browser = rule.createWebClient().withJavaScriptEnabled(false);
        Patience.await(
                "its first block to be read",
                () -> browser.goTo("fairlane/usage/").asNormalizedText().contains("own past builds. Builds read: 1."));
        Patience.await(
                "the running blocks",
                () -> rule.getJSON("fairlane/api/json").getJSONObject().optInt("running") == 2);
        WorkflowRun build =
                rule.jenkins.getItemByFullName("app", WorkflowJob.class).getLastBuild();
        build.getAction(InputAction.class).getExecutions().get(0).proceed(Map.of());
        rule.assertBuildStatusSuccess(rule.waitForCompletion(build));

        Patience.await("the record", () -> scenario(rule).getJSONArray("tasks").size() >= 4);
        assertThat(scenario(rule).getJSONArray("tasks").toArray())
                .extracting(task ->
                        ((JSONObject) task).getString("block") + " on " + ((JSONObject) task).getString("label"))
                .containsExactly("build on linux", "test on linux&&fast", "test/node on fast", "ship on linux");
        List<JSONObject> runs = new ArrayList<>();
        for (File day : new File(rule.jenkins.getRootDir(), "fairlane-record")
                .listFiles((in, name) -> name.endsWith(".jsonl"))) {
            Files.readAllLines(day.toPath()).stream()
                    .filter(line -> line.contains("\"block\":\"test"))
                    .forEach(line -> runs.add(JSONObject.fromObject(line).getJSONObject("run")));
        }
        assertThat(runs)
                .as("they count from their real starts")
                .hasSize(2)
                .allMatch(run -> 1000 * run.getDouble("started") < startOfInput(build) + 500);
        JSONObject farm = rule.getJSON("fairlane/usage/json")
                .getJSONObject()
                .getJSONArray("rows")
                .getJSONObject(0)
                .getJSONObject("period");
        assertThat(List.of(farm.getInt("builds"), farm.getInt("tasks"))).containsExactly(1, 4);
        assertThat(browser.goTo("manage/").asNormalizedText()).doesNotContain("Fairlane failed");
    }

    private static long startOfInput(WorkflowRun build) {
        return TimingAction.getStartTime(new DepthFirstScanner()
                .findFirstMatch(build.getExecution(), node -> "input".equals(node.getDisplayFunctionName())));
    }

    private static JSONObject scenario(JenkinsRule rule) throws Exception {
        return rule.getJSON("fairlane/scenario").getJSONObject();
    }
}
