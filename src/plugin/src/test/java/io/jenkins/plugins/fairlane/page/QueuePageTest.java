package io.jenkins.plugins.fairlane.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.hudson.plugins.folder.Folder;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.model.FreeStyleProject;
import hudson.model.Item;
import hudson.model.ParametersAction;
import hudson.model.Queue;
import hudson.model.StringParameterValue;
import hudson.slaves.OfflineCause;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.engine.status.NoEstimateReason;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.status.TimeSpans;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import io.jenkins.plugins.fairlane.testing.TestClock;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.htmlunit.HttpMethod;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(QuickPipelines.class)
class QueuePageTest extends SecuredFarm {
    @Test
    void shouldServeThePageWhileAPassHoldsTheQueueLock() throws Exception {
        farm.freestyle("waiting", "", "");
        StatusUpdater.get().refresh();

        // The requests are served on other threads, which would wait for this one for ever.
        List<String> answers = StateWriter.call(() -> Stream.of("", "api/json", "metrics")
                .map(path -> Assertions.assertDoesNotThrow(() -> admin.get(path)))
                .toList());

        assertThat(answers).allMatch(answer -> answer.contains("waiting"));
    }

    @Test
    void shouldGiveOrderReasonAndExpectedStartToThoseWhoMayReadTheJob() throws Exception {
        assertThat(admin.reads("#fl-first-steps")).singleElement().asString().contains("add a pool", "add teams");
        farm.agents(1, 1, "");
        farm.block("busy", "", "estimate: 600");
        WorkflowRun low = farm.block("low", "", "priority: 'low', estimate: 60");
        farm.block("secret/high", "", "priority: 'high', estimate: 300");
        WorkflowRun marked = farm.pipeline(
                "marked", "stage('<img src=x>') { withFairlane(estimate: 120) { node { gate 'marked' } } }");
        farm.advance(60);
        grants.grant(Item.READ).onPaths("low|marked").to("reader");
        grants.grant(Item.DISCOVER).everywhere().to("reader");

        JsonNode queue = admin.api().get("queue");
        assertThat(queue.findValuesAsText("job")).containsExactly("secret/high", "marked", "low");
        assertThat(queue.findValuesAsText("priorityFrom"))
                .containsExactly("withFairlane", "the default", "withFairlane");
        assertThat(queue.findValuesAsText("reason")).containsOnly("waits for an executor on an agent");
        assertThat(queue.findValues("expectedStart"))
                .extracting(start -> start.asLong() / 1000.0 - TestClock.START)
                .containsExactly(600.0, 900.0, 1020.0);
        assertThat(admin.reads(".fl-start"))
                .extracting(text -> text.replace("\u00a0", " "))
                .containsExactly(
                        "in 9 min " + TimeSpans.clock(TestClock.START + 600),
                        "in 14 min " + TimeSpans.clock(TestClock.START + 900),
                        "in 16 min " + TimeSpans.clock(TestClock.START + 1020));
        assertThat(admin.get("content"))
                .contains("&lt;img src=x")
                .doesNotContain("<img", "<script", "<style", "style=");
        assertThat(admin.readsAt("fairlane/content?search=LOW", ".fl-task")).containsExactly("low #1");
        assertThat(admin.get("metrics")).contains("fairlane_waiting_tasks{team=\"secret\"}");

        assertThat(reader.reads(".fl-position")).containsExactly("2", "3");
        assertThat(reader.reads(".fl-run-next")).isEmpty();
        assertThat(reader.api().get("queue").findValuesAsText("job")).containsExactly("marked", "low");
        Visitor stranger = new Visitor(rule, "stranger");
        for (String path : List.of("", "content", "api/json", "api/xml", "metrics")) {
            assertThat(reader.get(path)).as(path).doesNotContain("secret", "busy #1");
            assertThat(stranger.send(HttpMethod.GET, path).getStatusCode()).isEqualTo(403);
        }

        assertThat(said(low))
                .last()
                .asString()
                .contains("waits for an executor", "Position", "Expected to start in about", "fairlane/?search=low");
        jenkins.getComputer("a1").setTemporaryOfflineCause(new OfflineCause.ByCLI("test"));
        farm.settle();
        assertThat(said(low)).last().asString().contains("is offline", "No expected start");
        jenkins.getComputer("a1").setTemporaryOfflineCause(null);

        farm.finish("busy");
        farm.advance(120);
        farm.finish("secret/high");
        farm.advance(30);
        farm.finish("marked");
        marked.reload();
        assertThat(reader.readsAt(marked.getUrl(), "#main-panel").get(0))
                .contains("Waited 3 min 0 sec for executors, and ran on them for 30 sec.");
        assertThat(admin.get("metrics"))
                .contains("fairlane_wait_seconds_sum{team=\"secret\",priority=\"2\"} 60\n")
                .contains("fairlane_wait_seconds_bucket{team=\"secret\",priority=\"2\",le=\"10\"} 0\n")
                .contains("fairlane_fallbacks_total 0\n");
        assertThat(admin.reads(".fl-chart title")).contains("secret: 1", "secret: 60 sec");
        assertThat(reader.get("content")).doesNotContain("secret");
    }

    @Test
    void shouldServeTwentyViewersOfThousandsWhileTheQueueIsLocked() throws Exception {
        farm.agents(1, 1, "");
        farm.freestyle("busy", "", "estimate: 60");
        // Jenkins compares a request with every queued build of its job.
        for (int part = 0; part < 20; part++) {
            FreeStyleProject job = farm.freestyleJob("many-" + part, "", "estimate: 60");
            job.setConcurrentBuild(true);
            Queue.withLock(() -> {
                for (int i = 0; i < 100; i++) {
                    job.scheduleBuild2(
                            0, new ParametersAction(List.of(new StringParameterValue("N", "" + i)), List.of("N")));
                }
            });
        }
        farm.settle();
        StatusUpdater.get().refresh();
        List<Visitor> visitors =
                Stream.generate(() -> new Visitor(rule, "admin")).limit(20).toList();
        ExecutorService viewers = Executors.newFixedThreadPool(visitors.size());
        try {
            Queue.withLock((Callable<Object>) () -> {
                List<Future<String>> pages = visitors.stream()
                        .map(visitor -> viewers.submit(() -> visitor.get("") + visitor.get("metrics")))
                        .toList();
                for (Future<String> page : pages) {
                    assertThat(page.get(2, TimeUnit.MINUTES))
                            .contains("1900 more follow", "fairlane_waiting_tasks{team=\"(top level)\"} 2000");
                }
                assertThat(viewers.submit(() -> admin.get("api/json?limit=10")).get(2, TimeUnit.MINUTES))
                        .hasSizeLessThan(8000)
                        .contains("\"matching\":2000");
                String json = viewers.submit(() -> admin.get("api/json")).get(2, TimeUnit.MINUTES);
                JsonNode queue = new ObjectMapper().readTree(json).get("queue");
                assertThat(queue).hasSize(2000);
                assertThat(queue.get(0).get("expectedStart").isNumber()).isTrue();
                return assertThat(queue.get(1999).get("noEstimateBecause").asText())
                        .isEqualTo(NoEstimateReason.TOO_FAR_BACK.wording());
            });
        } finally {
            viewers.shutdownNow();
        }
    }

    @Test
    void shouldFindTasksByTheirPriorityAndByAnAgentThatCouldRunThem() throws Exception {
        farm.agent("mac-1", 1, "mac");
        farm.agent("web-1", 1, "linux");
        farm.freestyle("busy", "mac", "");
        farm.freestyle("other", "linux", "");
        farm.freestyle("release", "mac", "priority: 1");
        farm.freestyle("lint", "linux", "");
        StatusUpdater.get().refresh();

        assertThat(admin.readsAt("fairlane/?search=urgent", ".fl-task")).containsExactly("release");
        assertThat(admin.readsAt("fairlane/?search=Web-1", ".fl-task")).containsExactly("lint");
        assertThat(admin.readsAt("fairlane/?search=web", ".fl-task")).isEmpty();
        assertThat(admin.readsAt("fairlane/?search=mac-1+normal", ".fl-task")).isEmpty();
    }

    @Test
    void shouldFindANameAsItsRowShowsItAndPageTheApi() throws Exception {
        farm.block("web/app", "", "load: 1");
        farm.job(Folder.class, "web").setDisplayName("Web shop");
        farm.freestyle("data/etl", "", "");
        farm.freestyle("data/other", "", "");

        StatusUpdater.get().refresh();
        for (String search : List.of("web shop » app", "#1", "Web shop » app #1", "web/app")) {
            assertThat(admin.readsAt(
                            "fairlane/?search=" + URLEncoder.encode(search, StandardCharsets.UTF_8), ".fl-task"))
                    .as(search)
                    .containsExactly("Web shop » app #1");
        }
        JsonNode page = new ObjectMapper().readTree(admin.get("api/json?team=data&start=1&limit=1"));
        assertThat(List.of(page.get("waiting").asInt(), page.get("matching").asInt()))
                .containsExactly(3, 2);
        assertThat(page.get("queue").findValuesAsText("job")).containsExactly("data/other");
        assertThat(admin.send(HttpMethod.GET, "api/json?limit=few").getStatusCode())
                .isEqualTo(400);
    }
}
