package io.jenkins.plugins.fairlane.page;

import static io.jenkins.plugins.fairlane.testing.StoredBlocks.block;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.Util;
import hudson.model.FreeStyleProject;
import hudson.model.Item;
import hudson.slaves.DumbSlave;
import io.jenkins.plugins.fairlane.controller.BuildFile;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.sizing.view.JobTrend;
import io.jenkins.plugins.fairlane.sizing.view.Trend;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.testing.ChangedAnswers;
import io.jenkins.plugins.fairlane.testing.Organisation;
import io.jenkins.plugins.fairlane.testing.StoredBlocks;
import java.nio.file.Files;
import java.util.List;
import org.htmlunit.HttpMethod;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;

class FarmPageTest extends SecuredFarm {
    @Test
    void shouldShowPoolsReservationsSharesOvertakesAndRestingAgents() throws Exception {
        farm.policy("""
                restFailingAgents: true
                pools: [{name: big, labels: a1, maxLoad: 10}]
                teams: [{name: 'w"e\\b', jobs: 'web/**', weight: 3}, {name: data, jobs: 'data/**'}]""");
        farm.agents(1, 4, "");
        farm.block("data/long", "big", "load: 6, estimate: 600");
        farm.block("web/heavy", "big", "load: 8, estimate: 60");
        farm.block("data/short", "big", "load: 2, estimate: 60");

        JsonNode api = admin.api();
        assertThat(api.at("/pools/0/agents/0/promisedTo/job").asText()).isEqualTo("web/heavy");
        assertThat(api.get("teams").findValuesAsText("share")).containsExactly("1.0", "0.0");
        assertThat(api.get("teams").findValuesAsText("entitlement")).containsExactly("0.25", "0.75");
        assertThat(admin.reads(".fl-pool").get(0)).contains("load 8 of 10", "reserved for web » heavy #1, in 10 min");
        assertThat(admin.reads(".fl-events li"))
                .singleElement()
                .asString()
                .contains("short #1 on a1", "passed web » heavy #1");
        assertThat(admin.reads("#fl-first-steps")).isEmpty();
        assertThat(admin.get("metrics"))
                .contains("fairlane_pool_load{pool=\"big\"} 8\n", "fairlane_overtakes_total 1\n")
                .contains("fairlane_team_entitled_load{team=\"w\\\"e\\\\b\"} 6\n");
        assertThat(reader.reads(".fl-pool").get(0)).contains("reserved").doesNotContain("heavy");
        assertThat(reader.get("api/json")).doesNotContain("heavy", "short");

        assertThat(admin.reads("#fl-teams").get(0)).contains("due 25%", "weight 3");
        FairlaneSettings.get().setFairShare(false);
        farm.settle();
        assertThat(admin.reads("#fl-teams").get(0))
                .contains("data", "fair share is off")
                .doesNotContain("due", "weight");
        assertThat(admin.api().get("teams").findValuesAsText("entitlement")).containsExactly("1.0", "0.0");

        farm.agent("sick", 1, "");
        for (String job : List.of("one", "two", "three")) {
            farm.freestyle(job, "sick", "");
            farm.fail(job);
        }
        assertThat(admin.reads(".fl-pool").get(1)).contains("sick", "resting next try in 10 min");

        farm.finishAll();
        farm.policy("{preemption: priority, preemptAfterSeconds: 0}");
        farm.agent("solo", 1, "");
        WorkflowRun victim =
                farm.pipeline("victim", "withFairlane(preemptible: true) { node('solo') { gate 'victim' } }");
        farm.advance(20);
        farm.block("taker", "solo", "priority: 'urgent'");
        assertThat(farm.running()).containsOnlyKeys("taker");
        assertThat(admin.reads(".fl-events li").get(0))
                .contains("victim #1 on solo: stopped after 20 sec; for taker #1");
        assertThat(admin.get("metrics")).contains("fairlane_preemptions_total 1\n");
        farm.advance(30);
        farm.finish("taker");
        farm.advance(25);
        farm.finish("victim");
        assertThat(admin.readsAt(victim.getUrl(), "#main-panel").get(0))
                .contains("Waited 30 sec for executors, and ran on them for 45 sec.");
    }

    @Test
    void shouldNameWhatWillNeverResolveOnThePageAndInTheLogs() throws Exception {
        farm.policy("""
                pools: [{name: small, labels: a1, maxLoad: 100}, {name: ghost, labels: nobody}]
                teams: [{name: capped, jobs: 'capped/**', maxExecutors: 1}]""");
        farm.agents(1, 2, "");
        WorkflowRun heavy = farm.block("heavy", "small", "load: 200");
        WorkflowRun lost = farm.block("lost", "ghost", "load: 1");
        // Nobody asks for a board here: it is made in the background.
        rule.waitForMessage("[Fairlane] This task can never fit: it needs load 200", heavy);
        assertThat(said(lost)).singleElement().asString().contains("no agent labelled ghost");
        assertThat(admin.reads(".fl-stall")).hasSize(3).first().asString().startsWith("Pool ghost has no agents");
        jenkins.getQueue().clear();

        WorkflowRun first = farm.pipeline("first", "node { gate 'first'; node { } }");
        WorkflowRun second = farm.pipeline("second", "node { gate 'second'; node { } }");
        farm.finish("first");
        assertThat(admin.api().get("stalls")).isEmpty();
        farm.finish("second");
        assertThat(admin.reads(".fl-stall").get(1))
                .contains("first #1", "second #1", "cycle of blocks that wait for each other");
        assertThat(said(first)).last().asString().contains("cycle of blocks").doesNotContain("second");
        assertThat(said(second)).last().asString().contains("cycle of blocks").doesNotContain("first");
        grants.grant(Item.READ).onPaths("first").to("reader");
        assertThat(reader.reads(".fl-stall").get(1)).contains("first #1").doesNotContain("second");
        second.doStop();
        rule.assertBuildStatusSuccess(rule.waitForCompletion(first));

        WorkflowRun locker = farm.pipeline("capped/locker", "lock('db') { gate 'locked'; node { } }");
        farm.pipeline("capped/holder", "node { gate 'holding'; lock('db') { } }");
        farm.finish("locked");
        assertThat(admin.api().get("stalls")).isEmpty();
        farm.finish("holding");
        JsonNode stall = admin.api().at("/stalls/0");
        assertThat(stall.get("kind").asText()).isEqualTo("holders_wait");
        assertThat(stall.get("holders").findValuesAsText("job")).containsExactly("capped/holder");
        assertThat(said(locker))
                .last()
                .asString()
                .contains("team capped's cap of 1 is held by blocks that are all waiting");
    }

    @Test
    void shouldReportOnceAPreemptionThatItWouldHaveMadeAndAnAgentThatItWouldHaveChosen() throws Exception {
        farm.policy("{mode: observe, preemption: priority, preemptAfterSeconds: 0}")
                .agents(1, 1, "");
        farm.freestyle("soft", "", "priority: 5, preemptible: true");
        farm.freestyle("urgent", "", "priority: 1");
        farm.advance(60);

        assertThat(farm.running()).containsOnlyKeys("soft");
        assertThat(admin.reads(".fl-events li"))
                .singleElement()
                .asString()
                .contains("soft on a1: runs on, but would have been preempted", "urgent");
        farm.finishAll();

        // Stock Jenkins picks by the hash of a job's name, and Fairlane would keep to the team's own agent.
        farm.policy("{mode: observe, teams: [{name: t, jobs: '**'}], pools: [{name: own, labels: a2, owner: t}]}")
                .agent("a2", 1, "");
        for (int job = 0; job < 8; job++) {
            farm.freestyle("job" + job, "", "");
            farm.finishAll();
        }

        assertThat(admin.reads(".fl-events li"))
                .anyMatch(event -> event.contains("on a1: started, but Fairlane would have chosen a2"))
                .noneMatch(event -> event.contains("on a2"));
    }

    @Test
    void shouldMarkSettingsThatMatchNothingForThoseWhoMayReadThem() throws Exception {
        DumbSlave agent = farm.agent("mac-1", 1, "mac");
        FreeStyleProject job = farm.job(FreeStyleProject.class, "web/app");
        farm.policy("""
                pools: [{name: macs, labels: mac}]
                teams: [{name: web, jobs: 'web/**'}]
                rules: [{jobs: 'web/app, old/**', load: 1}, {label: macs, load: 1}, {cause: timer, load: 1}]
                bookings: [{labels: mac-1 macs, hours: '* 1 * * *'}]
                """);
        farm.periodicPass();
        assertThat(admin.reads("#fl-unmatched")).isEmpty();
        assertThat(admin.readsAt("manage/configure", ".fl-unmatched")).isEmpty();

        job.renameTo("shop");
        jenkins.removeNode(agent);
        farm.agent("mac-2", 1, "mac");
        assertThat(admin.reads("#fl-unmatched li"))
                .containsExactly("Rule 1: no job matches web/app, old/**", "Booking 1: no agent matches mac-1");
        assertThat(reader.reads("#fl-unmatched")).isEmpty();

        farm.policy("""
                pools: [{name: macs, labels: mca}]
                teams: [{name: web, jobs: '<b>wbe/**'}]
                rules: [{label: mac && arm, load: 1}, {view: Nightly, load: 1}, {view: all, jobs: none, load: 1}]
                """);
        assertThat(admin.readsAt("manage/configure", ".fl-entry > summary .fl-unmatched"))
                .containsExactly(
                        "no agent matches mca",
                        "no job matches <b>wbe/**",
                        "no agent matches mac && arm",
                        "there is no view Nightly",
                        "no job of the view all matches none");
    }

    @Test
    void shouldSumTheTeamsBeyondFiftyInTheMetrics() throws Exception {
        farm.atOnce(() -> {
            for (int team = 0; team < 53; team++) {
                farm.freestyleJob("team" + team + "/job", "", "").scheduleBuild2(0);
            }
        });
        StatusUpdater.get().refresh();

        assertThat(admin.get("metrics").lines().filter(line -> line.startsWith("fairlane_waiting_tasks{")))
                .hasSize(51)
                .contains("fairlane_waiting_tasks{team=\"(other)\"} 3");
    }

    @Test
    void shouldOnlyReportDifferencesWhenObservingAndReleaseEverythingWhenOff() throws Exception {
        farm.policy("mode: observe").agent("a1", 2, "", 10);
        farm.block("one", "", "load: 6");
        WorkflowRun two = farm.block("two", "", "load: 6");
        WorkflowRun low = farm.block("low", "", "priority: 'low'");
        farm.pipeline("high", "@Priority('high') _\nproperties([fairlane(load: 1)])\nnode { gate 'high' }");
        assertThat(admin.runNext(admin.api().at("/queue/0/id"))).isEqualTo(409);
        assertThat(said(low)).isEmpty();
        farm.finish("one");

        assertThat(farm.started()).containsExactly("one", "two", "low");
        assertThat(said(two)).isEmpty();
        assertThat(admin.reads(".fl-events li"))
                .satisfiesExactly(
                        event -> assertThat(event).contains("low #1 on a1", "Fairlane would have started high #1"),
                        event -> assertThat(event).contains("two #1 on a1", "load 6 would exceed maxLoad"));
        farm.finishAll();

        farm.policy("teams: [{name: all, jobs: '**', maxExecutors: 1}]");
        farm.block("running", "", "load: 6");
        farm.block("held", "", "load: 6");
        assertThat(farm.running()).containsOnlyKeys("running");
        farm.policy("{mode: 'off', teams: [{name: all, jobs: '**', maxExecutors: 1}]}");
        assertThat(farm.running()).containsOnlyKeys("running", "held");
        WorkflowRun whileOff = farm.pipeline(
                "off",
                "@Priority(1) _\nproperties([fairlane(load: 1)])\nwithFairlane(load: 99) { node { gate 'off' } }");
        assertThat(admin.reads("#fl-content").get(0)).contains("Fairlane is off");
        assertThat(admin.api().get("queue")).isEmpty();
        assertThat(admin.get("metrics")).contains("fairlane_mode{mode=\"off\"} 1\n");
        farm.finishAll();
        rule.assertBuildStatusSuccess(rule.waitForCompletion(whileOff));
    }

    @Test
    void shouldShowEachAgentsSizeAndItsKills() throws Exception {
        farm.policy("pools: [{name: linux, labels: 'a1 a2'}, {name: rest, labels: plain, sizing: 'off'}]");
        ChangedAnswers.agent(farm, "a1", ChangedAnswers.ofMachine("shared", true));
        ChangedAnswers.agent(farm, "a2", ChangedAnswers.ofMachine("shared", false));
        ChangedAnswers.agent(farm, "mac", ChangedAnswers.ofOtherSystem());
        farm.agent("plain", 1, "");
        WorkflowRun secret = farm.block("secret", "a1", "cpus: 2, memoryMb: 3072");
        farm.block("other", "a2", "cpus: 0.5, memoryMb: 1024");
        ChangedAnswers.sample(farm);

        assertThat(reader.reads(".fl-agent"))
                .satisfiesExactly(
                        a1 -> assertThat(a1)
                                .contains(
                                        "Memory 2 GB used, 3 GB booked of 16 GB",
                                        "CPUs 1.5 used, 2 booked of 8",
                                        "10 GB available on a machine shared with 1 other agent"),
                        a2 -> assertThat(a2).contains("2 GB used, 2 GB booked", "1.5 used, 0.5 booked"),
                        plain -> assertThat(plain)
                                .contains("not measured: sizing is off")
                                .doesNotContain("Memory"),
                        mac -> assertThat(mac)
                                .contains("not measured: not Linux")
                                .doesNotContain("Memory"));
        JsonNode api = reader.api();
        assertThat(api.findValuesAsText("measuring")).containsExactly("measured", "measured", "off", "other_system");
        assertThat(api.at("/pools/0/size")).isEqualTo(new ObjectMapper().readTree("""
                {"cpus": 8.0, "bookedCpus": 2.5, "usedCpus": 3.0,
                 "memoryMb": 16384, "bookedMemoryMb": 5120, "usedMemoryMb": 4096}"""));
        assertThat(reader.get("metrics"))
                .contains(
                        "fairlane_pool_memory_bytes{pool=\"linux\"} " + (16L << 30) + "\n",
                        "fairlane_pool_booked_memory_bytes{pool=\"linux\"} " + (5L << 30) + "\n",
                        "fairlane_pool_used_memory_bytes{pool=\"linux\"} " + (4L << 30) + "\n",
                        "fairlane_pool_used_cpus{pool=\"linux\"} 3\n",
                        "fairlane_memory_kills_total 0\n")
                .doesNotContain("fairlane_pool_used_cpus{pool=\"rest\"}", "fairlane_pool_cpus{pool=\"rest\"}");

        farm.fail("secret");
        assertThat(admin.reads(".fl-events li"))
                .singleElement()
                .asString()
                .contains("secret #1 on a1: killed for memory");
        assertThat(admin.api().at("/pools/0/agents/0/size/usedMemoryMb").asText())
                .isEqualTo("0");
        assertThat(admin.readsAt(secret.getUrl(), "#fl-killed"))
                .containsExactly("Killed for memory: (no stage) on a1 (peak 2 GB).");
        assertThat(admin.readsAt("job/secret/", "#fl-trend td").get(0)).endsWith("killed for memory in #1");
        assertThat(reader.get("metrics")).contains("fairlane_memory_kills_total 1\n");
        assertThat(reader.get("api/json") + reader.get("")).doesNotContain("secret");
    }

    @Test
    void shouldShowWhatABuildsBlocksUsed() throws Exception {
        WorkflowRun build = farm.pipeline("web/app", "");
        assertThat(admin.readsAt(build.getUrl(), "#fl-used, .fl-blocks")).isEmpty();
        assertThat(admin.readsAt(build.getParent().getUrl(), ".fl-blocks")).isEmpty();

        StoredBlocks.store(build, block("", 0, 2560, 2.5, false), block("<i>Test</i>", 100, 900, 0.25, true));

        assertThat(admin.readsAt(build.getUrl(), "#fl-used, #fl-killed, #fl-blocks tbody td, #fl-blocks i"))
                .containsExactly(
                        "2 blocks used up to 2.5 GB of memory each, and 4m 35s of CPU time in all.",
                        "Killed for memory: <i>Test</i> on a1 (peak 900 MB).",
                        "<i>Test</i> killed 1m 40s on a1",
                        "900 MB",
                        "0.25",
                        "25s",
                        "(no stage) 1m 40s on a1",
                        "2.5 GB",
                        "2.5",
                        "4m 10s");
        assertThat(admin.readsAt(build.getUrl(), ".fl-plot title"))
                .contains("(no stage): 2.5 GB", "<i>Test</i>: 900 MB", "(no stage): 2.5", "<i>Test</i>: 0.25");
        String api = "../" + build.getUrl() + "api/json";
        assertThat(new ObjectMapper()
                        .readTree(admin.get(api))
                        .findValue("measuredBlocks")
                        .get(0))
                .isEqualTo(new ObjectMapper().readTree("""
                        {"name": "<i>Test</i>", "agent": "a1", "started": 100000, "seconds": 100.0, "peakMemoryMb": 900,
                         "cpuSeconds": 25.0, "cpus": 0.25, "killed": true, "whole": true}"""));
        assertThat(reader.send(HttpMethod.GET, api).getStatusCode()).isEqualTo(404);
    }

    @Test
    void shouldShowAJobsTrendWithoutLoadingItsBuilds() throws Exception {
        farm.agents(1, 1, "");
        FreeStyleProject job = farm.job(FreeStyleProject.class, "plain");
        for (int number = 1; number <= 5; number++) {
            StoredBlocks.store(rule.buildAndAssertSuccess(job), block("", 0, 100 * (7 - number), number, number == 2));
        }
        farm.settle();
        assertThat(admin.readsAt(job.getUrl(), "#fl-trend tbody td"))
                .containsExactly("Build killed for memory in #2", "600 MB", "200 MB", "5");

        job.getBuildByNumber(1).delete();
        Files.writeString(BuildFile.fileOf(job, 3), "<build><actions>");
        job._getRuns().purgeCache();
        Trend trend = job.getAction(JobTrend.class).trend();
        assertThat(trend.blocks().get(0).builds()).containsOnlyKeys(2, 4, 5);
        assertThat(job._getRuns().getLoadedBuilds()).isEmpty();
        Util.deleteRecursive(BuildFile.fileOf(job, 3).getParent().toFile());

        try (Organisation acme = new Organisation().repository("app", "echo 'built'")) {
            acme.scan(farm);
            StoredBlocks.store(Organisation.build("app/master#1"), block("Test", 0, 4096, 2, false));
            assertThat(admin.readsAt("job/acme/job/app/job/master/", "#fl-trend title"))
                    .containsExactly("Test: 4 GB", "Test: 2");
        }
    }
}
