package io.jenkins.plugins.fairlane.options;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.matrix.AxisList;
import hudson.matrix.MatrixProject;
import hudson.matrix.TextAxis;
import hudson.model.Descriptor;
import hudson.model.DescriptorVisibilityFilter;
import hudson.model.FreeStyleProject;
import hudson.model.Item;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.Forms;
import io.jenkins.plugins.fairlane.testing.SharedJenkinsTest;
import io.jenkins.plugins.fairlane.testing.Stored;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.htmlunit.HttpMethod;
import org.htmlunit.WebRequest;
import org.htmlunit.WebResponse;
import org.htmlunit.html.HtmlPage;
import org.jenkinsci.plugins.pipeline.modeldefinition.generator.OptionsDirective;
import org.jenkinsci.plugins.structs.describable.DescribableModel;
import org.jenkinsci.plugins.workflow.cps.SnippetizerTester;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.steps.StepDescriptor;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.MockAuthorizationStrategy;
import org.kohsuke.stapler.interceptor.RequirePOST;
import org.kohsuke.stapler.verb.POST;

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
        assertThat(Forms.submitUnchecked(rule, page).asNormalizedText()).contains("load must be a whole number");
        assertThat(FairlaneJobProperty.of(job)).isEqualTo(EVERY_OPTION);

        page = browser.getPage(job, "configure");
        assertThat(Forms.field(page, "resources").getAttribute("value")).isEqualTo("matlab: 1, test-rig: 2");
        Forms.type(page, "resources", "mathlab");
        assertThat(Forms.submitUnchecked(rule, page).asNormalizedText())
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
                    .containsExactlyInAnyOrderElementsOf(
                            Options.TABLE.each(Key::name).keySet());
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
                            "cpus?: double",
                            "estimate?: double",
                            "exclusive?: boolean",
                            "load?: int",
                            "maxAgents?: int",
                            "maxBuilds?: int",
                            "maxWaitSeconds?: double",
                            "memoryMb?: int",
                            "minAgents?: int",
                            "placement?: String",
                            "preemptible?: boolean",
                            "prefer?: String",
                            "preferSeconds?: double");
        }
    }

    @Test
    void shouldGiveTheDirectiveGeneratorTheSameAnswersAndNoInternalStep() throws Exception {
        String step = "'stapler-class': '" + WithFairlaneStep.class.getName() + "', exclusive: '', ";
        String property =
                "'stapler-class': '" + FairlaneJobProperty.class.getName() + "', specified: true, exclusive: '', ";
        assertThat(directive(step + "load: '2'")).contains("withFairlane(load: 2)");
        assertThat(directive(property + "load: '2'")).contains("fairlane load: 2");
        for (String option : List.of(step, property)) {
            assertThat(directive(option + "load: '2.5'")).startsWith("ERROR: Fairlane: load must be a whole number");
            assertThat(directive(option + "priority: 'hihg'")).startsWith("ERROR: Fairlane: priority must be");
        }

        assertThat(DescriptorVisibilityFilter.apply(null, StepDescriptor.all()))
                .extracting(StepDescriptor::getFunctionName)
                .contains("withFairlane")
                .doesNotContain("fairlaneRerunIfPreempted");
    }

    @Test
    void shouldCheckFieldsOnlyOnPostAndNameResourcesOnlyToThoseWhoMayConfigure() throws Exception {
        declareResources();
        FreeStyleProject job = rule.createFreeStyleProject("job");
        jenkins.setSecurityRealm(rule.createDummySecurityRealm());
        jenkins.setAuthorizationStrategy(new MockAuthorizationStrategy()
                .grant(Jenkins.READ, Item.READ)
                .everywhere()
                .to("reader", "author")
                .grant(Item.CONFIGURE)
                .onItems(job)
                .to("author"));
        String checks = "job/job/descriptorByName/" + WithFairlaneStep.class.getName();
        String wrong = "{'stapler-class': '" + WithFairlaneStep.class.getName() + "', resources: 'mathlab'}";
        assertThat(send("reader", HttpMethod.POST, "pipeline-syntax/generateSnippet?json=" + encode(wrong))
                        .getContentAsString())
                .isEqualTo("ERROR: Fairlane: resources has a name that is not declared");
        for (String path : List.of(
                checks + "/checkField/resources?value=mathlab", checks + "/checkSection?json=" + encode(wrong))) {
            assertThat(send("author", HttpMethod.POST, path).getContentAsString())
                    .contains("the resources are matlab, test-rig");
            assertThat(send("reader", HttpMethod.POST, path).getContentAsString())
                    .contains("not declared")
                    .doesNotContain("test-rig");
        }
        assertThat(send("author", HttpMethod.GET, checks + "/checkField/load?value=1")
                        .getStatusCode())
                .isBetween(404, 405);
        String settings = "descriptorByName/" + FairlaneSettings.class.getName() + "/checkSection?json=%7B%7D";
        assertThat(send("author", HttpMethod.POST, settings).getStatusCode()).isEqualTo(403);

        assertThat(ExtensionList.lookup(Descriptor.class).stream()
                        .flatMap(descriptor -> Stream.of(descriptor.getClass().getMethods()))
                        .filter(method ->
                                method.getDeclaringClass().getName().startsWith("io.jenkins.plugins.fairlane"))
                        .filter(method -> method.getName().startsWith("doCheck")))
                .hasSizeGreaterThan(20)
                .allMatch(method ->
                        method.isAnnotationPresent(POST.class) || method.isAnnotationPresent(RequirePOST.class));
    }

    private String directive(String option) throws Exception {
        String form = "{'stapler-class': '" + OptionsDirective.class.getName() + "', options: {" + option + "}}";
        WebResponse answer = send(null, HttpMethod.POST, "directive-generator/generateDirective?json=" + encode(form));
        assertThat(answer.getStatusCode()).isEqualTo(200);
        return answer.getContentAsString();
    }

    private WebResponse send(String user, HttpMethod method, String path) throws Exception {
        JenkinsRule.WebClient client = rule.createWebClient();
        WebRequest request = new WebRequest(URI.create(rule.getURL() + path).toURL(), method);
        return user == null
                ? client.loadWebResponse(client.addCrumb(request))
                : client.withBasicApiToken(user).loadWebResponse(request);
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8);
    }

    private static FreeStyleProject stored(String name, String xml) throws IOException {
        return (FreeStyleProject) Jenkins.get().createProjectFromXML(name, Stored.stream(xml));
    }
}
