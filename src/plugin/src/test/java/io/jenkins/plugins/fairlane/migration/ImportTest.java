package io.jenkins.plugins.fairlane.migration;

import static io.jenkins.plugins.fairlane.migration.RealSorter.group;
import static io.jenkins.plugins.fairlane.migration.RealSorter.members;
import static io.jenkins.plugins.fairlane.migration.RealSorter.strategy;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.matrix.AxisList;
import hudson.matrix.MatrixProject;
import hudson.matrix.TextAxis;
import hudson.model.FreeStyleProject;
import hudson.model.ListView;
import hudson.model.TopLevelItem;
import hudson.model.View;
import hudson.model.queue.QueueTaskDispatcher;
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
import io.jenkins.plugins.fairlane.settings.Views;
import io.jenkins.plugins.fairlane.testing.GateBuilder;
import io.jenkins.plugins.fairlane.testing.OtherPlugins;
import io.jenkins.plugins.fairlane.testing.OwnPlugins;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.Stored;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import io.jenkins.plugins.fairlane.translation.Today;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import jenkins.model.Jenkins;
import org.htmlunit.HttpMethod;
import org.htmlunit.WebRequest;
import org.htmlunit.html.HtmlButton;
import org.htmlunit.html.HtmlPage;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.WithJenkins;

/**
 * The import beside the real Priority Sorter and Throttle, in a Jenkins of its own, as a plugin cannot be taken out again.
 * For a longer search, set the system properties {@code seeds} and {@code firstSeed}.
 */
@WithJenkins
class ImportTest {
    private static final int FIRST_SEED = Integer.getInteger("firstSeed", 0);
    private static final int SEEDS = Integer.getInteger("seeds", 4);
    private static final String BLOCKER = "blocker";

    private static JenkinsRule rule;
    private TestFarm farm;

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
        clear();
        farm.freestyle(BLOCKER, "busy", "");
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
        int drawn = 0;
        int played = 0;
        for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
            clear();
            try (DrawnFarm drawnFarm = new DrawnFarm(farm, seed)) {
                NamedDifferences named = NamedDifferences.on(importAll());
                followAdvice(named);
                drawnFarm.grow();
                List<Request> all = drawnFarm.builds();
                List<Request> builds = withoutNamed(all, named);
                List<String> before = play(builds);
                List<String> after = withoutThePlugins(() -> play(builds));

                // Under fair queuing only the arrivals are alike, at which each build starts if its limits let it.
                int alike = named.says("fair queuing") ? builds.size() : Math.max(before.size(), after.size());
                assertThat(after.stream().limit(alike))
                        .as(
                                "seed %d: %s under %s",
                                seed, builds, FairlaneSettings.get().toMap())
                        .containsExactlyElementsOf(before.stream().limit(alike).toList());
                drawn += all.size();
                played += builds.size();
            }
        }
        assertThat(played).as("builds of which the page names no difference").isGreaterThan(drawn / 2);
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
            importAll();
            project.openPullRequest();

            List<String> steps = withoutThePlugins(() -> {
                List<String> ofPipelines =
                        play(List.of(Request.of(1, "app/CR-1", "user"), Request.of(2, "app/CR-1", "user")));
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

        assertThat(NamedDifferences.on(importAll()).says("same parameters")).isFalse();
        List<String> before = play(builds);
        List<String> after = withoutThePlugins(() -> play(builds));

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

        HtmlPage page = importAll();

        assertThat(page.getElementById("fl-notes").getTextContent()).contains("50 becomes 3 (normal)");
        assertThat(NamedDifferences.on(page).sentences())
                .anyMatch(one -> one.matches(".*Fairlane options.*: data/idle."));
        assertThat(FairlaneSettings.get().policy().teamOf("web/job").name()).isEqualTo("web");
        withoutThePlugins(() -> {
            Request.of(1, "data/idle", "timer").submit();
            Request.of(2, "web/job", "cli").submit();
            Request.of(3, "web/job", "timer").submit();
            Request.of(4, "web/job", "user").submit();
            farm.settle();
            farm.finishAll();
            return null;
        });
        assertThat(farm.started()).containsExactly(BLOCKER, "4 web/job", "3 web/job", "2 web/job", "1 data/idle");

        farm.policy("mode: observe");
        RealSorter.set("Absolute", 100, 50, List.of(group(all, -1, strategy("BuildParameter", "${LEVEL}"))));
        page = open();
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
        assertThat(open().asNormalizedText()).contains("nothing to add");
    }

    @Test
    void shouldTakeNothingFromAPrioritySorterThatRanksAllAlike() throws Exception {
        for (List<Object> groups : List.of(
                List.of(),
                List.of(group(members("AllJobs"), 2), group(members("FolderBased", "web"), 1)),
                List.of(group(members("FolderBased", "web"), -1, strategy("JobProperty"))))) {
            RealSorter.set("WFQ", 5, 3, groups);

            assertThat(open().asNormalizedText()).contains("nothing to add", "ranks all builds alike");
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

    private void clear() throws Exception {
        Jenkins jenkins = rule.jenkins;
        for (TopLevelItem item : jenkins.getItems(item -> !BLOCKER.equals(item.getName()))) {
            item.delete();
        }
        for (View view : jenkins.getViews()) {
            if (!view.isDefault()) {
                jenkins.deleteView(view);
            }
        }
        RealSorter.set("Absolute", 5, 3, List.of());
        ThrottleJobProperty.fetchDescriptor().setCategories(List.of());
        farm.policy("mode: observe");
    }

    private static HtmlPage open() throws Exception {
        JenkinsRule.WebClient browser = rule.createWebClient().withJavaScriptEnabled(false);
        browser.getOptions().setCssEnabled(false);
        return browser.goTo("fairlane/import/");
    }

    /** Returns the page as it was before the button was pressed. */
    private static HtmlPage importAll() throws Exception {
        HtmlPage page = open();
        HtmlButton button = open().querySelector("button[value=import]");
        if (button != null) {
            button.click();
        }
        return page;
    }

    /** These two differences are about every build, so the test does what their sentences say will undo them. */
    private static void followAdvice(NamedDifferences named) {
        Map<String, Object> settings = FairlaneSettings.get().toMap();
        if (named.says("set fairShare false and buildOrder fifo")) {
            assertThat(Today.of(List.of()).prioritySorterInUse()).isFalse();
            settings.putAll(Map.of("fairShare", false, "buildOrder", "fifo"));
        }
        if (named.says("set backfill flexprio and upperBound 1000000000")) {
            settings.putAll(Map.of("backfill", "flexprio", "upperBound", 1_000_000_000));
        }
        FairlaneSettings.get().apply(settings);
    }

    private static List<Request> withoutNamed(List<Request> builds, NamedDifferences named) {
        Map<String, Request> firstByJob = new HashMap<>();
        List<Request> rest = new ArrayList<>();
        for (Request build : builds) {
            if (!named.cover(build, firstByJob.getOrDefault(build.job(), build))) {
                firstByJob.putIfAbsent(build.job(), build);
                rest.add(build);
            }
        }
        return rest;
    }

    /** Fairlane enforces, and neither plugin is asked. */
    private <T> T withoutThePlugins(Callable<T> work) throws Exception {
        ExtensionList<QueueTaskDispatcher> dispatchers = QueueTaskDispatcher.all();
        List<QueueTaskDispatcher> theirs = dispatchers.stream()
                .filter(one -> one.getClass().getName().matches(".*(throttleconcurrents|advancedqueue).*"))
                .toList();
        assertThat(theirs).hasSize(2);
        Patience.await("the views", () -> {
            Policy policy = FairlaneSettings.get().policy();
            return policy.views().equals(Views.jobsIn(policy.viewNames()));
        });
        dispatchers.removeAll(theirs);
        try {
            FairlaneSettings.get().setMode("enforce");
            farm.settle();
            return work.call();
        } finally {
            theirs.forEach(one -> dispatchers.add(0, one));
        }
    }

    /** The builds arrive one by one, and then whatever has stood longest at a gate goes on. Returns what stands after each step. */
    private List<String> play(List<Request> builds) throws Exception {
        List<String> steps = new ArrayList<>();
        Set<String> standing = new LinkedHashSet<>();
        for (int step = 0; step < builds.size() || !standing.isEmpty(); step++) {
            if (step < builds.size()) {
                builds.get(step).submit();
                farm.settle();
            } else {
                farm.finish(standing.iterator().next());
            }
            if (!FairlaneSettings.get().policy().enforced()) {
                // Throttle tells nobody when it would let a build start.
                farm.periodicPass();
            }
            // No order may depend on how long builds have waited or run.
            farm.advance(step % 5 * 900);
            Set<String> now = new TreeSet<>(farm.running().keySet());
            now.remove(BLOCKER);
            standing.retainAll(now);
            standing.addAll(now);
            steps.add(now.toString());
        }
        assertThat(rule.jenkins.getQueue().getItems()).isEmpty();
        return steps;
    }
}
