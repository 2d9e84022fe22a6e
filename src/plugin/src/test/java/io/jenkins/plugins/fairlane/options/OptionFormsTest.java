package io.jenkins.plugins.fairlane.options;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.matrix.AxisList;
import hudson.matrix.MatrixProject;
import hudson.matrix.TextAxis;
import hudson.model.FreeStyleProject;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.Forms;
import io.jenkins.plugins.fairlane.testing.SharedJenkinsTest;
import io.jenkins.plugins.fairlane.testing.Stored;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import jenkins.model.Jenkins;
import org.htmlunit.html.HtmlPage;
import org.jenkinsci.plugins.structs.describable.DescribableModel;
import org.jenkinsci.plugins.workflow.cps.SnippetizerTester;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;

class OptionFormsTest extends SharedJenkinsTest {
    private static final Options FIRST_OPTIONS = Options.parse(Map.of(
            "priority",
            2,
            "load",
            10,
            "estimate",
            90.5,
            "exclusive",
            true,
            "placement",
            "wide",
            "preemptible",
            false,
            "minAgents",
            2,
            "maxAgents",
            8));
    private static final Options EVERY_OPTION = FIRST_OPTIONS.orElse(Options.parse(Map.of(
            "maxBuilds", 2,
            "resources", "matlab, test-rig: 2",
            "prefer", "ssd && !spot",
            "preferSeconds", 30,
            "maxWaitSeconds", 3600)));

    private static void declareResources() {
        FairlaneSettings.get()
                .apply(Map.of("resources", List.of(Map.of("name", "matlab"), Map.of("name", "test-rig"))));
    }

    @Test
    void shouldKeepAJobsOptionsOnDiskAndThroughItsPage() throws Exception {
        declareResources();
        assertThat(FairlaneJobProperty.of(stored("first", Stored.text("job.xml"))))
                .isEqualTo(FIRST_OPTIONS);
        String sample = Files.readString(Stored.latest("job.xml"));
        FreeStyleProject job = stored("stored", sample);
        assertThat(FairlaneJobProperty.of(job)).isEqualTo(EVERY_OPTION);
        rule.configRoundtrip(job);
        assertThat(FairlaneJobProperty.of(job)).isEqualTo(EVERY_OPTION);
        assertThat(job.getConfigFile().asString())
                .contains(sample.substring(sample.indexOf("<options>"), sample.indexOf("</options>")));

        JenkinsRule.WebClient browser = rule.createWebClient().withThrowExceptionOnFailingStatusCode(false);
        HtmlPage page = browser.getPage(job, "configure");
        assertThat(Forms.type(page, "load", "heavy")).contains("This must be a whole number");
        assertThat(rule.submit(page.getFormByName("config")).asNormalizedText())
                .contains("load must be a whole number");
        assertThat(FairlaneJobProperty.of(job)).isEqualTo(EVERY_OPTION);

        page = browser.getPage(job, "configure");
        assertThat(Forms.field(page, "resources").getAttribute("value")).isEqualTo("matlab: 1, test-rig: 2");
        Forms.type(page, "resources", "mathlab");
        assertThat(rule.submit(page.getFormByName("config")).asNormalizedText())
                .contains("unknown resource 'mathlab'; the resources are matlab, test-rig");

        FreeStyleProject newer =
                stored("newer", sample.replace("<load>10</load>", "<load>heavy</load><colour>red</colour>"));
        assertThat(FairlaneJobProperty.of(newer).toMap()).hasSize(12).doesNotContainKey("load");
        newer.save();
        assertThat(newer.getConfigFile().asString()).contains("<colour>red</colour>", "<load>heavy</load>");

        WorkflowJob pipeline = rule.createProject(WorkflowJob.class);
        rule.configRoundtrip(pipeline);
        assertThat(pipeline.getProperty(FairlaneJobProperty.class)).isNull();
        assertThat(FairlaneJobProperty.of(pipeline)).isSameAs(Options.NONE);

        MatrixProject matrix = rule.createProject(MatrixProject.class);
        matrix.setAxes(new AxisList(new TextAxis("os", "a")));
        matrix.addProperty(job.getProperty(FairlaneJobProperty.class));
        assertThat(FairlaneJobProperty.of(matrix.getItem("os=a"))).isEqualTo(EVERY_OPTION);
    }

    @Test
    void shouldGenerateSnippetsWithOnlyWhatIsSet() throws Exception {
        declareResources();
        SnippetizerTester generator = new SnippetizerTester(rule);
        String step = "{'stapler-class': '" + WithFairlaneStep.class.getName() + "', %s}";
        String block = " {\n    // some block\n}";
        generator.assertGenerateSnippet(
                step.formatted(
                        "priority: 'high', load: '10', estimate: '600', exclusive: 'true', placement: '', preemptible: 'false', maxAgents: ''"),
                "withFairlane(estimate: 600, exclusive: true, load: 10, preemptible: false, priority: 'high')" + block,
                null);
        generator.assertGenerateSnippet(
                step.formatted("priority: '2', estimate: '1.5', placement: 'wide'"),
                "withFairlane(estimate: 1.5, placement: 'wide', priority: 2)" + block,
                null);
        generator.assertGenerateSnippet(
                step.formatted(
                        "resources: 'matlab, test-rig=2', maxBuilds: '2', prefer: 'ssd', preferSeconds: '30', maxWaitSeconds: '600'"),
                "withFairlane(maxBuilds: 2, maxWaitSeconds: 600, prefer: 'ssd', preferSeconds: 30, resources: [matlab: 1, 'test-rig': 2])"
                        + block,
                null);
        generator.assertGenerateSnippet(step.formatted("priority: ''"), "withFairlane" + block, null);
        generator.assertGenerateSnippet(
                "{'stapler-class': 'org.jenkinsci.plugins.workflow.multibranch.JobPropertyStep', propertiesMap: {'"
                        + FairlaneJobProperty.class.getName().replace('.', '-')
                        + "': {specified: true, priority: 'low', load: '', minAgents: '2', maxAgents: '8', resources: 'matlab'}}}",
                "properties([fairlane(maxAgents: 8, minAgents: 2, priority: 'low', resources: [matlab: 1])])",
                null);

        for (Class<?> type : List.of(WithFairlaneStep.class, FairlaneJobProperty.class)) {
            assertThat(DescribableModel.of(type).getParameters())
                    .extracting(parameter -> parameter.getName())
                    .containsExactlyInAnyOrderElementsOf(EVERY_OPTION.toMap().keySet());
        }
        assertThat(rule.createWebClient()
                        .withJavaScriptEnabled(false)
                        .goTo("pipeline-syntax/html")
                        .getWebResponse()
                        .getContentAsString())
                .contains("withFairlane", "Suits benchmarks");
    }

    @Test
    void shouldDeclareEachOptionsTypeAndAnswerAWrongSnippetInWords() throws Exception {
        SnippetizerTester generator = new SnippetizerTester(rule);
        String wrong = "minAgents: '5', maxAgents: '3'";
        for (String form : List.of(
                "{'stapler-class': '" + WithFairlaneStep.class.getName() + "', " + wrong + "}",
                "{'stapler-class': 'org.jenkinsci.plugins.workflow.multibranch.JobPropertyStep', propertiesMap: {'"
                        + FairlaneJobProperty.class.getName().replace('.', '-') + "': {specified: true, " + wrong
                        + "}}}")) {
            generator.assertGenerateSnippet(
                    form, "ERROR: Fairlane: minAgents must be at most maxAgents, which is 3, not 5", null);
        }

        for (Class<?> type : List.of(WithFairlaneStep.class, FairlaneJobProperty.class)) {
            assertThat(DescribableModel.of(type).getParameters())
                    .filteredOn(parameter -> !List.of("priority", "resources").contains(parameter.getName()))
                    .extracting(Object::toString)
                    .containsExactly(
                            "estimate?: double",
                            "exclusive?: boolean",
                            "load?: int",
                            "maxAgents?: int",
                            "maxBuilds?: int",
                            "maxWaitSeconds?: double",
                            "minAgents?: int",
                            "placement?: String",
                            "preemptible?: boolean",
                            "prefer?: String",
                            "preferSeconds?: double");
        }
    }

    private static FreeStyleProject stored(String name, String xml) throws IOException {
        return (FreeStyleProject) Jenkins.get().createProjectFromXML(name, Stored.stream(xml));
    }
}
