package io.jenkins.plugins.fairlane.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.model.Actionable;
import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import hudson.model.TimeZoneProperty;
import hudson.model.User;
import hudson.model.queue.QueueTaskFuture;
import io.jenkins.plugins.fairlane.notice.QueueWidget;
import io.jenkins.plugins.fairlane.recording.RecordedUsage;
import io.jenkins.plugins.fairlane.recording.Recorder;
import io.jenkins.plugins.fairlane.report.usage.Audience;
import io.jenkins.plugins.fairlane.report.usage.DayTotals;
import io.jenkins.plugins.fairlane.report.usage.Grouping;
import io.jenkins.plugins.fairlane.status.BuildTimes;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.status.TimeSpans;
import io.jenkins.plugins.fairlane.testing.OtherPlugins;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import io.jenkins.plugins.fairlane.testing.TestClock;
import java.util.List;
import org.htmlunit.HttpMethod;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What a waiting person is told, and where. */
@ExtendWith(QuickPipelines.class)
class WaitsTest extends SecuredFarm {
    @Test
    void shouldTellOnTheJobsAndTheBuildsPageAndCorrectTheLog() throws Exception {
        farm.agents(1, 1, "");
        farm.freestyle("busy", "", "estimate: 600");
        WorkflowRun late = farm.block("late", "", "estimate: 60");
        StatusUpdater.get().refresh();
        farm.freestyle("urgent", "", "priority: 1, estimate: 3600");

        assertThat(said(late))
                .last()
                .asString()
                .contains("Position 2 of 2", "at " + TimeSpans.clock(TestClock.START + 4200));
        assertThat(said(late)).first().asString().contains("at " + TimeSpans.clock(TestClock.START + 600));
        assertThat(admin.readsAt("job/urgent/", "#main-panel .fl-wait"))
                .singleElement()
                .asString()
                .contains("waits for an executor", "Position 1 of 2", "in about 10 min");
        assertThat(admin.readsAt("job/late/", "#main-panel .fl-wait a[href$='fairlane/?search=late']"))
                .hasSize(1);
        assertThat(admin.readsAt(late.getUrl(), "#main-panel .fl-wait"))
                .singleElement()
                .asString()
                .contains("Position 2 of 2");
        assertThat(admin.readsAt(late.getUrl(), "#fl-end"))
                .containsExactly("Its present blocks are expected to end in about 1 hr 11 min, at "
                        + TimeSpans.clock(TestClock.START + 4260) + ".");
        assertThat(admin.readsAt("job/busy/1/", "#fl-end"))
                .singleElement()
                .asString()
                .startsWith("Expected to end in about 10 min");
        User.getById("admin", true).addProperty(new TimeZoneProperty("Asia/Tokyo"));
        assertThat(admin.readsAt("job/busy/1/", "#fl-end"))
                .singleElement()
                .asString()
                .endsWith("at 17:10 JST.");
        assertThat(admin.readsAt("job/busy/", "#main-panel .fl-wait")).isEmpty();
    }

    @Test
    void shouldShowAndCountWhatOtherPluginsHoldBackInTheirWords() throws Exception {
        farm.agents(1, 4, "");
        OtherPlugins.defineCategory("seat", 1, 0);
        farm.freestyle("serial", "", "");
        QueueTaskFuture<FreeStyleBuild> second =
                farm.job(FreeStyleProject.class, "serial").scheduleBuild2(0);
        WorkflowJob pipeline = farm.pipelineJob("single", "node { gate 'single' + BUILD_NUMBER }");
        pipeline.setConcurrentBuild(false);
        pipeline.scheduleBuild2(0).waitForStart();
        QueueTaskFuture<WorkflowRun> next = pipeline.scheduleBuild2(0);
        for (String name : List.of("seated", "standing")) {
            farm.freestyleJob(name, "", "").addProperty(OtherPlugins.throttleCategory("seat"));
            farm.job(FreeStyleProject.class, name).scheduleBuild2(0);
            farm.settle();
        }
        farm.advance(30);
        farm.periodicPass();

        JsonNode api = admin.api();
        assertThat(api.get("waiting").asInt()).isEqualTo(3);
        assertThat(api.get("blocked").findValuesAsText("reason"))
                .hasSize(2)
                .allMatch(reason -> reason.contains("#1 is already in progress"));
        assertThat(admin.reads("#fl-queue tbody tr"))
                .hasSize(3)
                .allMatch(row -> row.contains("30 sec"))
                .first()
                .asString()
                .contains("Already running 1 builds on node");
        assertThat(farm.why("standing")).contains("Already running 1 builds on node");
        assertThat(admin.get("metrics")).contains("fairlane_waiting_tasks{team=\"(top level)\"} 3\n");
        assertThat(admin.readsAt("job/serial/", "#main-panel .fl-wait"))
                .singleElement()
                .asString()
                .contains("already in progress", "Blocked");
        assertThat(reader.api().get("blocked")).isEmpty();

        farm.job(FreeStyleProject.class, "serial").getBuildersList().clear();
        farm.finishAll();
        assertThat(List.<Actionable>of(second.get(), next.get()))
                .extracting(build -> build.getAction(BuildTimes.class).getWaiting())
                .containsOnly("30 sec");
        assertThat(RecordedUsage.of(Recorder.get().kept(), Audience.ADMINISTRATOR)
                        .by(Grouping.FARM)
                        .get(DayTotals.ALL)
                        .waits()
                        .sum())
                .isEqualTo(90);
    }

    @Test
    void shouldExpectATakerToStartOnceItsVictimHasCleanedUp() throws Exception {
        farm.policy("{preemption: priority, preemptAfterSeconds: 0}").agents(1, 1, "");
        farm.pipeline(
                "low",
                "withFairlane(priority: 5, preemptible: true) { node { try { gate 'low' } finally { gate 'tidy' } } }");
        farm.freestyle("high", "", "priority: 1");

        assertThat(admin.reads(".fl-reason")).containsExactly("waits for a preempted task to finish its clean-up");
        assertThat(admin.reads(".fl-start strong")).hasSize(1);

        farm.advance(90);
        farm.periodicPass();
        assertThat(admin.reads(".fl-start")).singleElement().asString().startsWith("no estimate");
    }

    @Test
    void shouldExplainTheHundredThatStartSoonestToTheDashboard() throws Exception {
        farm.agents(1, 1, "");
        WorkflowRun wide = farm.branches("wide", "part", 104, "estimate: 60");
        StatusUpdater.get().refresh();
        String path = "../descriptorByName/" + QueueWidget.class.getName() + "/waits?urls=" + wide.getUrl();

        assertThat(new ObjectMapper()
                        .readTree(admin.send(HttpMethod.POST, path).getContentAsString())
                        .findValuesAsText("place"))
                .hasSize(100)
                .anyMatch(place -> place.startsWith("Position 1 of 103"))
                .noneMatch(place -> place.startsWith("Position 101 "));
        assertThat(reader.send(HttpMethod.POST, path).getContentAsString()).isEqualTo("[]");
    }

    @Test
    void shouldGiveAnAgentsReservationItsRowsTimeOrNone() throws Exception {
        farm.policy("pools: [{name: p, labels: a1, maxLoad: 10}]").agents(1, 2, "");
        farm.block("holder", "", "load: 5, estimate: 100");
        farm.block("heavy", "", "load: 10");
        JsonNode api = admin.api();
        assertThat(api.at("/pools/0/agents/0/promisedTime").asLong())
                .isPositive()
                .isEqualTo(api.at("/queue/0/expectedStart").asLong());

        farm.advance(1000);
        farm.periodicPass();
        assertThat(admin.reads(".fl-pool .fl-agent-state"))
                .singleElement()
                .asString()
                .contains("for heavy #1", "start unknown");
    }

    @Test
    void shouldCountOnlyTheWaitSinceAPreemptionAndLinkTheOtherBuildThroughARename() throws Exception {
        farm.policy("{preemption: priority, preemptAfterSeconds: 0}").agents(1, 1, "");
        FreeStyleBuild victim =
                farm.freestyle("low", "", "priority: 5, preemptible: true").waitForStart();
        farm.advance(36);
        farm.freestyle("high", "", "priority: 1");
        farm.advance(8);
        farm.periodicPass();
        assertThat(admin.reads("#fl-queue [data-label=Waited]")).containsExactly("8 sec");
        farm.finishAll();
        farm.job(FreeStyleProject.class, "high").renameTo("release");

        assertThat(victim.getNextBuild().getAction(BuildTimes.class).getWaiting())
                .startsWith("8");
        assertThat(admin.readsAt(victim.getUrl(), ".fl-preempted a[href$='/job/release/1/']"))
                .containsExactly("release #1");
    }

    @Test
    void shouldListAPipelinesPreemptionWhileItObserves() throws Exception {
        farm.policy("{mode: observe, preemption: priority, preemptAfterSeconds: 0}")
                .agents(1, 1, "");
        farm.block("low", "", "priority: 5, preemptible: true");
        farm.block("high", "", "priority: 1");

        assertThat(admin.api().get("events").findValuesAsText("detail"))
                .contains("runs on, but would have been preempted");
        assertThat(admin.reads(".fl-reason")).containsExactly("would preempt a running task");
        assertThat(farm.running()).containsOnlyKeys("low");
    }
}
