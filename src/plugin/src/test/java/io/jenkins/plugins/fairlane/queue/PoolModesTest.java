package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.model.FreeStyleProject;
import hudson.model.Node;
import hudson.model.TopLevelItem;
import io.jenkins.plugins.casc.ConfigurationAsCode;
import io.jenkins.plugins.casc.yaml.YamlSource;
import io.jenkins.plugins.fairlane.cloud.OneShotAgent;
import io.jenkins.plugins.fairlane.cloud.OtherCloud;
import io.jenkins.plugins.fairlane.cloud.TestCloud;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.hooks.Overlaps;
import io.jenkins.plugins.fairlane.migration.RealSorter;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.status.EventLog;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.testing.OtherPlugins;
import io.jenkins.plugins.fairlane.testing.OwnPlugins;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.Stored;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.htmlunit.HttpMethod;
import org.htmlunit.WebRequest;
import org.htmlunit.html.HtmlPage;
import org.jenkins.plugins.lockableresources.LockableResourcesManager;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.WithJenkins;

/** Pools with modes of their own beside the real Priority Sorter, which puts the folder "sorted" first. */
@WithJenkins
class PoolModesTest {
    private static final String ONE_POOL =
            "mode: observe, pools: [{name: macs, labels: mac, mode: enforce, maxLoad: 4}]";

    private static JenkinsRule rule;
    private TestFarm farm;

    @BeforeAll
    static void startJenkins(@OwnPlugins JenkinsRule started) throws Exception {
        rule = started;
        RealSorter.install();
        RealSorter.set("Absolute", 5, 3, List.of(RealSorter.group(RealSorter.members("FolderBased", "sorted"), 1)));
    }

    @BeforeEach
    void enforceOnePool() throws Exception {
        farm = new TestFarm(rule).policy("{" + ONE_POOL + "}");
        farm.agent("mac", 1, "any");
        farm.agent("linux", 1, "any");
    }

    @AfterEach
    void emptyTheFarm() throws Exception {
        Problems.setOnEntry(hook -> {});
        farm.abortAll();
        rule.jenkins.clouds.clear();
        for (TopLevelItem item : rule.jenkins.getItems()) {
            item.delete();
        }
        for (Node node : rule.jenkins.getNodes()) {
            rule.jenkins.removeNode(node);
        }
        List<String> messages = List.copyOf(Problems.get().getMessages());
        Problems.get().doClear();
        // It is warned of while the policy is enforced in every pool, as it is before the first test.
        assertThat(messages).allMatch(message -> message.startsWith("Priority Sorter orders the queue too"));
    }

    @AfterAll
    static void stopJenkins() throws Exception {
        rule.after();
        rule = null;
    }

    @Test
    void shouldOrderByFairlaneWhereItEnforcesAndByPrioritySorterElsewhere() throws Exception {
        assertThat(List.of(firstOn("mac"), firstOn("linux"))).containsExactly("urgent", "sorted/low");

        for (String mode : List.of("observe", "'off'")) {
            farm.policy("{mode: enforce, pools: [{name: macs, labels: mac, mode: " + mode + "}]}");
            assertThat(List.of(firstOn("mac"), firstOn("linux"))).as(mode).containsExactly("sorted/low", "urgent");
        }

        farm.policy("{" + ONE_POOL.replace("observe", "'off'") + "}");
        assertThat(firstOn("mac")).as("off wins").isEqualTo("sorted/low");
    }

    @Test
    void shouldStartEachTaskOnceOnWhicheverSideChoosesIt() throws Exception {
        farm.freestyle("on-mac", "mac", "");
        farm.freestyle("on-linux", "linux", "");
        farm.block("plain", "any", "");
        farm.block("urgent", "any", "priority: 'urgent'");
        farm.block("sorted/heavy", "any", "load: 5, priority: 'urgent'");
        farm.block("sorted/low", "any", "priority: 'low'");

        farm.finish("on-mac", "on-linux");
        assertThat(farm.running()).isEqualTo(Map.of("urgent", "mac", "sorted/heavy", "linux"));
        farm.finish("sorted/heavy");
        farm.finish("urgent");
        assertThat(farm.running()).isEqualTo(Map.of("plain", "mac", "sorted/low", "linux"));

        farm.finish("plain");
        farm.freestyle("too-heavy", "any", "load: 5");
        assertThat(farm.running()).containsOnlyKeys("sorted/low");
        assertThat(farm.why("too-heavy"))
                .contains("where Fairlane does not enforce", "no agent labelled any allows more than 4");
        farm.finish("sorted/low");
        assertThat(farm.running()).isEqualTo(Map.of("too-heavy", "linux"));
    }

    @Test
    void shouldUseAtOnceTheRoomThatWasKeptForATaskWhichStartsOutside() throws Exception {
        farm.policy("{backfill: none, " + ONE_POOL + "}");
        farm.agent("large", 2, "mac big");
        farm.freestyle("half", "large", "load: 2");
        farm.freestyle("on-linux", "linux", "");
        farm.freestyle("whole", "large||linux", "load: 4");
        farm.freestyle("behind", "large", "");
        assertThat(farm.why("behind")).contains("is held back");

        farm.finish("on-linux");

        assertThat(farm.running()).isEqualTo(Map.of("half", "large", "whole", "linux", "behind", "large"));
    }

    @Test
    void shouldLimitStopAndFailNothingOutside() throws Exception {
        farm.policy("{preemption: priority, resources: [{name: rig, total: 1}],"
                + " teams: [{name: all, jobs: 'capped/**', maxExecutors: 1}], " + ONE_POOL + "}");
        farm.agent("other", 1, "linux");
        farm.block("capped/one", "linux", "resources: [rig: 1], priority: 'background', preemptible: true");
        farm.block("capped/two", "linux", "resources: [rig: 1], priority: 'background', preemptible: true");
        WorkflowRun outside = farm.block("outside", "linux", "priority: 'urgent', maxWaitSeconds: 100");
        farm.block("rig", "mac", "resources: [rig: 1], priority: 'urgent'");
        farm.freestyle("capped/either", "any", "maxWaitSeconds: 100");
        farm.freestyle("capped/inside", "mac", "maxWaitSeconds: 100");
        farm.advance(100);
        StatusUpdater.get().refresh();

        assertThat(farm.running()).containsOnlyKeys("capped/one", "capped/two");
        assertThat(farm.report().snapshot().waiting())
                .extracting(task -> task.job())
                .containsExactlyInAnyOrder("outside", "rig", "capped/either");
        assertThat(farm.why("rig")).contains("waits for resource rig");
        assertThat(farm.why("outside")).doesNotContain("Fairlane");
        assertThat(JenkinsRule.getLog(outside)).doesNotContain("[Fairlane]");
    }

    @Test
    void shouldPreemptInThePoolOnlyForWhatFindsNoRoomOutside() throws Exception {
        farm.policy("{preemption: priority, preemptAfterSeconds: 0, " + ONE_POOL + "}");
        farm.block("victim", "mac", "priority: 'background', preemptible: true");
        farm.freestyle("first", "any", "priority: urgent");
        assertThat(farm.running()).isEqualTo(Map.of("victim", "mac", "first", "linux"));

        farm.freestyle("second", "any", "priority: urgent");
        assertThat(farm.running()).isEqualTo(Map.of("second", "mac", "first", "linux"));
        farm.finishAll();
    }

    @Test
    void shouldLeaveTheChoiceOfAgentAndLockableResourcesAsTheyWereOutside() throws Exception {
        farm.agents(4, 1, "wide");
        List<String> underOnePool = choices();
        FreeStyleProject locking = farm.freestyleJob("locking", "any", "load: 5");
        locking.addProperty(OtherPlugins.requireResource("board"));
        locking.scheduleBuild2(0);
        farm.settle();
        assertThat(farm.running()).isEqualTo(Map.of("locking", "linux"));
        assertThat(LockableResourcesManager.get().fromName("board").isLocked()).isTrue();
        farm.finishAll();

        farm.policy("mode: 'off'");

        assertThat(underOnePool).isEqualTo(choices());
    }

    @Test
    void shouldHoldWhatAsksForAResourceOnlyInThePoolWhilePassesFail() throws Exception {
        farm.policy("{resources: [{name: rig, total: 1}], " + ONE_POOL + "}");
        Problems.setOnEntry(hook -> {
            if (hook == Hook.SORTER) {
                throw new IllegalStateException("broken");
            }
        });
        farm.freestyle("inside", "mac", "resources: {rig: 1}");
        farm.freestyle("either", "any", "resources: {rig: 1}");
        assertThat(farm.running()).isEqualTo(Map.of("either", "linux"));
        assertThat(farm.why("inside")).contains("has failed to plan");
        farm.freestyle("plain", "mac", "");
        assertThat(farm.running()).containsOnlyKeys("either", "plain");

        Problems.setOnEntry(hook -> {});
        farm.periodicPass();
        Problems.get().doClear();
    }

    @Test
    void shouldOrderFromAnEnforcedCloudAndLeaveTheOtherToJenkins() throws Exception {
        farm.policy("{mode: observe, pools: [{name: pods, cloud: new, mode: enforce, totalLoad: 1},"
                + " {name: others, cloud: old, totalLoad: 1}]}");
        farm.agent(OneShotAgent.HOST, 1, "").setMode(Node.Mode.EXCLUSIVE);
        TestCloud enforced = new TestCloud("new", "new");
        rule.jenkins.clouds.addAll(List.of(enforced, new TestCloud("old", "old")));
        farm.freestyle("new-first", "new", "");
        farm.freestyle("sorted/new-low", "new", "priority: low");
        farm.freestyle("new-urgent", "new", "priority: urgent");
        farm.freestyle("old-first", "old", "");
        farm.freestyle("old-second", "old", "");
        Patience.await("Jenkins' own orders", () -> {
            OtherCloud.review();
            farm.periodicPass();
            return farm.running("old") == 2;
        });
        assertThat(enforced.orders()).hasSize(1);

        farm.finish("new-first");

        assertThat(farm.running()).containsOnlyKeys("new-urgent", "old-first", "old-second");
    }

    @Test
    void shouldSayWhichPoolsAreEnforcedAndCompareOnTheOthers() throws Exception {
        Problems.get().doClear();
        long differences = EventLog.get().summary().count(EventLog.Kind.DIFFERENCE);
        firstOn("mac");
        assertThat(EventLog.get().summary().count(EventLog.Kind.DIFFERENCE)).isEqualTo(differences);
        firstOn("linux");
        assertThat(EventLog.get().summary().count(EventLog.Kind.DIFFERENCE)).isEqualTo(differences + 1);
        for (String job : List.of("mac", "linux", "mac-next", "linux-next")) {
            farm.freestyle(job, job.replace("-next", ""), "");
        }
        StatusUpdater.get().refresh();

        try (JenkinsRule.WebClient browser =
                rule.createWebClient().withJavaScriptEnabled(false).withThrowExceptionOnFailingStatusCode(false)) {
            HtmlPage page = browser.goTo("fairlane/");
            assertThat(page.asNormalizedText())
                    .contains(
                            "Fairlane enforces only in these pools: macs.",
                            "is left to Jenkins",
                            "would have decided otherwise")
                    .doesNotContain("only observes");
            JsonNode api = json(browser, "fairlane/api/json");
            assertThat(api.get("mode").asText()).isEqualTo("observe");
            assertThat(api.get("pools"))
                    .extracting(pool ->
                            pool.get("name").asText() + " " + pool.get("mode").asText() + " "
                                    + pool.at("/agents/0/mode").asText())
                    .containsExactly("macs enforce enforce", " observe observe");
            for (JsonNode row : api.get("queue")) {
                WebRequest runNext = new WebRequest(
                        URI.create(rule.getURL() + "fairlane/runNext?id=" + row.get("id"))
                                .toURL(),
                        HttpMethod.POST);
                assertThat(browser.loadWebResponse(browser.addCrumb(runNext)).getStatusCode())
                        .isEqualTo("mac".equals(row.get("label").asText()) ? 204 : 409);
            }
            assertThat(api.get("queue")).hasSize(2);
            assertThat(json(browser, "fairlane/scenario")
                            .at("/otherPlugins/order")
                            .isObject())
                    .isTrue();
        }
        Overlaps.get().warn();
        assertThat(Problems.get().getMessages())
                .as("Priority Sorter is still needed")
                .isEmpty();
    }

    @Test
    void shouldKeepAPoolsModeThroughItsFileTheFormAndJcasc() throws Exception {
        FairlaneSettings settings = FairlaneSettings.get();
        farm.policy("{}");
        Files.writeString(
                rule.jenkins.getRootDir().toPath().resolve(FairlaneSettings.class.getName() + ".xml"),
                Stored.text("../v4/pool-modes-settings.xml"));
        settings.load();
        rule.configRoundtrip();
        assertThat(settings.policy().modeOf(settings.policy().pools())).isEqualTo(Mode.ENFORCE);
        assertThat(settings.policy().mode()).isEqualTo(Mode.OBSERVE);

        ConfigurationAsCode.get()
                .configureWith(YamlSource.of(
                        Stored.stream("unclassified: {fairlane: {pools: [{name: macs, labels: mac, mode: off}]}}")));
        assertThat(settings.policy().modes()).containsExactly(Mode.ENFORCE, Mode.OFF);
    }

    /** Which of Fairlane's, Priority Sorter's and arrival's favourites gets the agent once it is free. */
    private String firstOn(String agent) throws Exception {
        farm.freestyle("busy", agent, "");
        farm.freestyle("early", agent, "priority: background");
        farm.block("urgent", agent, "priority: 'urgent'");
        farm.freestyle("sorted/low", agent, "priority: low");
        farm.finish("busy");
        String first = farm.running().keySet().iterator().next();
        rule.jenkins.getQueue().clear();
        farm.settle();
        farm.finishAll();
        return first;
    }

    /** The agent that each of some jobs gets on an idle farm. */
    private List<String> choices() throws Exception {
        List<String> agents = new ArrayList<>();
        for (int job = 0; job < 4; job++) {
            farm.freestyle("job-" + job, "wide", "prefer: a1");
            agents.addAll(farm.running().values());
            farm.finishAll();
        }
        assertThat(agents).hasSize(4).anyMatch(agent -> !"a1".equals(agent));
        return agents;
    }

    private static JsonNode json(JenkinsRule.WebClient browser, String path) throws Exception {
        return new ObjectMapper()
                .readTree(
                        browser.goTo(path, "application/json").getWebResponse().getContentAsString());
    }
}
