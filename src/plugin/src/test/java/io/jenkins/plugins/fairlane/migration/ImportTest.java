package io.jenkins.plugins.fairlane.migration;

import static io.jenkins.plugins.fairlane.migration.RealSorter.group;
import static io.jenkins.plugins.fairlane.migration.RealSorter.members;
import static io.jenkins.plugins.fairlane.migration.RealSorter.strategy;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.matrix.AxisList;
import hudson.matrix.MatrixProject;
import hudson.matrix.TextAxis;
import hudson.model.FreeStyleProject;
import hudson.model.ListView;
import hudson.plugins.throttleconcurrents.ThrottleJobProperty;
import io.jenkins.plugins.casc.ConfigurationAsCode;
import io.jenkins.plugins.casc.yaml.YamlSource;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.policy.BuildFacts;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.TaskRequest;
import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.GateBuilder;
import io.jenkins.plugins.fairlane.testing.OtherPlugins;
import io.jenkins.plugins.fairlane.testing.OwnPlugins;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import io.jenkins.plugins.fairlane.testing.Stored;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import io.jenkins.plugins.fairlane.translation.Today;
import java.net.URI;
import java.util.List;
import org.htmlunit.HttpMethod;
import org.htmlunit.WebRequest;
import org.htmlunit.html.HtmlPage;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.WithJenkins;

/** The import beside the real Priority Sorter and Throttle, in a Jenkins of its own, as a plugin cannot be taken out again. */
@WithJenkins
@ExtendWith(QuickPipelines.class)
class ImportTest {

    private static JenkinsRule rule;
    private TestFarm farm;
    private Switchover switchover;

    @BeforeAll
    static void startJenkins(@OwnPlugins JenkinsRule started) throws Exception {
        rule = started;
        RealSorter.install();
        TestFarm farm = new TestFarm(rule);
        farm.agent("a", 2, "big fast");
        farm.agent("b", 2, "fast");
        farm.agent("busy", 1, "");
    }

    @BeforeEach
    void keepOneAgentBusy() throws Exception {
        farm = new TestFarm(rule);
        switchover = new Switchover(farm);
        switchover.clear();
        farm.freestyle(Switchover.BLOCKER, "busy", "");
    }

    @AfterEach
    void shouldNeverHaveFallenBack() throws Exception {
        farm.abortAll();
        assertThat(Problems.get().fallbacks()).isZero();
    }

    @AfterAll
    static void stopJenkins() throws Exception {
        rule.after();
        rule = null;
    }

    @Test
    void shouldChangeNoOrderAndNoLimitThatThePageDoesNotName() throws Exception {
        new DrawnImports(farm, switchover).assertAlikeBeforeAndAfter();
    }

    @Test
    void shouldHaveWholeBuildsOfANewPullRequestAndOfAMatrixTakeTurns() throws Exception {
        String throttled =
                "throttleJobProperty(throttleEnabled: true, throttleOption: 'project', maxConcurrentTotal: 1),";
        MatrixProject matrix = farm.job(MatrixProject.class, "matrix");
        matrix.setAxes(new AxisList(new TextAxis("shard", "1")));
        matrix.setConcurrentBuild(true);
        matrix.getBuildersList().add(new GateBuilder("shard ${BUILD_NUMBER}"));
        matrix.addProperty(OtherPlugins.throttleJob(1));
        try (Project project = new Project(farm, "app", throttled, throttled, DrawnFarm.IN_TURN.formatted("a"))) {
            switchover.importAll();
            project.openPullRequest();

            List<String> steps = switchover.withoutThePlugins(() -> {
                List<String> ofPipelines =
                        switchover.play(List.of(Request.of(1, "app/CR-1", "user"), Request.of(2, "app/CR-1", "user")));
                matrix.scheduleBuild2(0);
                farm.awaitGates(2);
                matrix.scheduleBuild2(0);
                farm.settle();
                assertThat(farm.why("matrix")).contains("its job has reached maxBuilds 1");
                assertThat(matrix.getNextBuildNumber()).isEqualTo(2);
                farm.finish("shard 1");
                Patience.await("the second", () -> farm.running().containsKey("shard 2"));
                return ofPipelines;
            });

            assertThat(steps.stream().distinct().map(step -> step.replaceAll("app/CR-1 |[\\[\\]]", "")))
                    .containsExactly(
                            "1 first",
                            "1 between",
                            "1 second",
                            "1 after",
                            "2 first",
                            "2 between",
                            "2 second",
                            "2 after",
                            "");
        }
    }

    @Test
    void shouldCarryTheLimitForTheSameParametersOverAndLetNoJobLiftALimit() throws Exception {
        FreeStyleProject deploy = DrawnFarm.freestyle(farm, "deploy", "fast");
        deploy.addProperty(new ThrottleJobProperty(0, 2, List.of(), true, "project", true, "LEVEL", null));
        deploy.addProperty(TestFarm.property("maxBuilds: 9"));
        List<Request> builds = List.of(
                new Request(1, "deploy", "user", "live", false),
                new Request(2, "deploy", "user", "live", false),
                new Request(3, "deploy", "user", "test", false),
                new Request(4, "deploy", "user", "demo", false));

        assertThat(NamedDifferences.on(switchover.importAll()).says("same parameters"))
                .isFalse();
        List<String> before = switchover.play(builds);
        List<String> after = switchover.withoutThePlugins(() -> switchover.play(builds));

        assertThat(after).isEqualTo(before).element(3).isEqualTo("[1 deploy, 3 deploy]");
        rule.assertLogContains("maxBuilds 9 is replaced by 2, which a binding rule sets", deploy.getLastBuild());
    }

    @Test
    void shouldKeepNamedPrioritiesAndTheCommandLineOnTheirSideOfTheDefault() throws Exception {
        Object all = members("AllJobs");
        Object user = strategy("UserIdCause", 10);
        RealSorter.set("Absolute", 100, 50, List.of(group(all, -1, user, strategy("CLICause", 90))));
        DrawnFarm.freestyle(farm, "web/job", "busy");
        DrawnFarm.freestyle(farm, "data/idle", "busy").addProperty(TestFarm.property("priority: background"));

        HtmlPage page = switchover.importAll();

        assertThat(page.getElementById("fl-notes").getTextContent()).contains("50 becomes 3 (normal)");
        assertThat(NamedDifferences.on(page).sentences())
                .anyMatch(one -> one.matches(".*Fairlane options.*: data/idle."));
        assertThat(FairlaneSettings.get().policy().teamOf("web/job").name()).isEqualTo("web");
        switchover.withoutThePlugins(() -> {
            Request.of(1, "data/idle", "timer").submit();
            Request.of(2, "web/job", "cli").submit();
            Request.of(3, "web/job", "timer").submit();
            Request.of(4, "web/job", "user").submit();
            farm.settle();
            farm.finishAll();
            return null;
        });
        assertThat(farm.started())
                .containsExactly(Switchover.BLOCKER, "4 web/job", "3 web/job", "2 web/job", "1 data/idle");

        farm.policy("mode: observe");
        RealSorter.set("Absolute", 100, 50, List.of(group(all, -1, strategy("BuildParameter", "${LEVEL}"))));
        page = switchover.open();
        JenkinsRule.WebClient browser = rule.createWebClient().withThrowExceptionOnFailingStatusCode(false);
        WebRequest mistyped = new WebRequest(
                URI.create(rule.getURL() + "fairlane/import/apply?step=compar").toURL(), HttpMethod.POST);
        assertThat(browser.loadWebResponse(browser.addCrumb(mistyped)).getStatusCode())
                .isEqualTo(400);
        assertThat(FairlaneSettings.get().policy().rules()).isEmpty();
        assertThat(NamedDifferences.on(page).says("even background goes before every default build"))
                .isTrue();
        ConfigurationAsCode.get()
                .configureWith(YamlSource.of(
                        Stored.stream(page.querySelector("#fl-subpage pre").getTextContent())));
        assertThat(FairlaneSettings.get().policy().rules().get(0).priorityParameter())
                .isEqualTo("${LEVEL}");
        assertThat(switchover.open().asNormalizedText()).contains("nothing to add");
    }

    @Test
    void shouldTakeNothingFromAPrioritySorterThatRanksAllAlike() throws Exception {
        for (List<Object> groups : List.of(
                List.of(),
                List.of(group(members("AllJobs"), 2), group(members("FolderBased", "web"), 1)),
                List.of(group(members("FolderBased", "web"), -1, strategy("JobProperty"))))) {
            RealSorter.set("WFQ", 5, 3, groups);

            assertThat(switchover.open().asNormalizedText()).contains("nothing to add", "ranks all builds alike");
            assertThat(Today.of(List.of()).prioritySorterInUse()).isFalse();
        }
    }

    @Test
    void shouldTellWhatTheFarmDoesTodayAlsoOfJobsThatAreGone() throws Exception {
        farm.policy("{mode: observe, rules: [{jobs: '**', priority: 5, maxBuilds: 7}]}");
        OtherPlugins.defineCategory("MATLAB seats", 0, 1);
        String throttled =
                "throttleJobProperty(throttleEnabled: true, throttleOption: 'category', categories: ['MATLAB seats']),";
        new Project(farm, "app", throttled, throttled, "").close();
        ListView view = new ListView("Apps", rule.jenkins);
        rule.jenkins.addView(view);
        view.setRecurse(true);
        view.setIncludeRegex("app/.*");
        RealSorter.set("Absolute", 5, 3, List.of(group(RealSorter.view("Apps", ""), 1)));

        Today today = Today.of(List.of("app/master", "app/CR-7", "deleted"));

        assertThat(today.prioritySorterInUse()).isTrue();
        assertThat(specOf("app/CR-7", today.policy()).priority()).isEqualTo(1);
        assertThat(specOf("deleted", today.policy()).priority()).isEqualTo(3);
        TaskSpec limited = specOf("app/CR-7", today.throttle());
        assertThat(limited.priority()).isEqualTo(3);
        assertThat(limited.maxBuilds()).isEqualTo(1);
        assertThat(limited.resources()).hasToString(today.resourceByCategory().get("MATLAB seats") + ": 1");
        assertThat(today.differences()).anyMatch(sentence -> sentence.matches("These jobs are gone.*: deleted."));
    }

    private static TaskSpec specOf(String job, Policy policy) {
        TaskRequest plain = new TaskRequest(Options.NONE, Options.NONE, Options.NONE, BuildFacts.NONE, null);
        return TaskSpec.of(policy, job, plain, policy.topLevel());
    }
}
