package io.jenkins.plugins.fairlane.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hudson.model.FreeStyleProject;
import hudson.model.Item;
import hudson.slaves.DumbSlave;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import java.util.List;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(QuickPipelines.class)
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
    void shouldShowResourcesHoursAndTimeoutsWithoutNamingHiddenJobs() throws Exception {
        farm.policy("""
resources: [{name: matlab, total: 2}, {name: emulator, perAgent: 1}]
teams: [{name: release, jobs: 'release/**'}]
pools: [{name: macs, labels: mac, owner: release, keepIdle: 1, hours: 'TZ=UTC * 8-9 * * *'}]
bookings: [{labels: a2, hours: 'TZ=UTC * 8 * * *'}]
""").agents(2, 4, "mac");
        farm.block("holder", "", "resources: [matlab: 1, emulator: 1], estimate: 600");
        WorkflowRun big = farm.block("big", "", "resources: [matlab: 2]");
        farm.block("hasty", "", "resources: [matlab: 2], maxWaitSeconds: 60");
        assertThat(admin.api().at("/queue/1/noEstimateBecause").asText())
                .contains("not expected to start within its maxWaitSeconds");
        farm.advance(60);

        assertThat(admin.reads("#fl-resources .fl-agent"))
                .containsExactly(
                        "emulator1 of 2 in use 0 waiting · held by holder #1",
                        "matlab1 of 2 in use 1 waiting · reserved for big #1 · held by holder #1");
        assertThat(admin.reads(".fl-pool").get(0))
                .contains(
                        "Keeps 1 idle for its owner. The owner's hours end in 1 hr 59 min.",
                        "emulator 1/1",
                        "booked free again in 59 min");
        assertThat(admin.reads(".fl-events li"))
                .singleElement()
                .asString()
                .contains("timeout", "hasty #1", "did not start within maxWaitSeconds 60");
        assertThat(admin.api().at("/queue/0/resources/matlab").asInt()).isEqualTo(2);
        assertThat(said(big).get(0))
                .contains("waits for resource matlab: it needs 2 of 2", "Expected to start in about 10 min");
        assertThat(reader.api().get("resources").toString())
                .contains("\"inUse\":1")
                .doesNotContain("\"holder\"", "big");
        assertThat(reader.get("metrics"))
                .contains(
                        "fairlane_resource_in_use{resource=\"matlab\"} 1\n",
                        "fairlane_resource_capacity{resource=\"emulator\"} 2\n",
                        "fairlane_resource_waiting_tasks{resource=\"matlab\"} 1\n",
                        "fairlane_wait_timeouts_total 1\n");
    }

    @Test
    void shouldSayWhyATaskThatOptedInCannotBeStoppedToThoseWhoMayReadItsJob() throws Exception {
        String options = "priority: 'low', preemptible: true";
        farm.policy("{preemption: priority, preemptAfterSeconds: 0}").agents(1, 1, "");
        farm.block("repeated", "", options);
        farm.freestyle("urgent", "", "priority: urgent");
        farm.finish("urgent");
        farm.agent("a2", 5, "");
        farm.block("stoppable", "", options);
        farm.block("unmarked", "", "");
        String script = "withFairlane(" + options + ") { %s }";
        WorkflowRun passed = farm.pipeline("passed", script.formatted("node { milestone(1); gate 'passed' }"));
        farm.pipeline("bare", script.formatted("steps.node { gate 'bare' }"));
        grants.grant(Item.READ).onItems(passed.getParent()).to("reader");

        assertThat(admin.reads("#fl-unstoppable li"))
                .satisfiesExactlyInAnyOrder(
                        row -> assertThat(row).contains("repeated #1 on a1", "maxPreemptions"),
                        row -> assertThat(row).contains("passed #1 on a2", "passed a milestone"),
                        row -> assertThat(row).contains("bare #1 on a2", "steps.node"));
        assertThat(reader.reads("#fl-unstoppable li"))
                .singleElement()
                .asString()
                .contains("passed #1");
        assertThat(reader.api().get("unstoppable")).singleElement().satisfies(row -> {
            assertThat(row.at("/task/job").asText()).isEqualTo("passed");
            assertThat(row.get("agent").asText()).isEqualTo("a2");
            assertThat(row.get("reason").asText()).contains("milestone");
        });

        farm.policy("preemption: never");
        assertThat(admin.reads("#fl-unstoppable")).isEmpty();
    }
}
