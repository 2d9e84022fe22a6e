package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.model.FreeStyleProject;
import io.jenkins.plugins.fairlane.status.QueuePlace;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import io.jenkins.plugins.fairlane.testing.TestClock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.jvnet.hudson.test.JenkinsRule;

@ExtendWith(QuickPipelines.class)
class BuildOrderTest extends FarmTest {
    @Test
    void shouldLetANewPullRequestOfAShortProjectGoFirstAndSaySo() throws Exception {
        farm.policy("teams: [{name: all, jobs: '**'}]").agents(1, 1, "");
        for (Map.Entry<String, Integer> past : List.of(Map.entry("long/main", 1000), Map.entry("short/main", 100))) {
            farm.block(past.getKey(), "", "");
            farm.advance(past.getValue());
            farm.finish(past.getKey());
        }
        farm.freestyle("running", "", "");
        farm.freestyle("long/PR-1", "", "");
        farm.advance(10);
        farm.freestyle("short/PR-1", "", "");
        farm.finish("running");
        StatusUpdater.get().refresh();

        assertThat(farm.running()).containsOnlyKeys("short/PR-1");
        QueuePlace passed = StatusUpdater.get().latest().queue().get(0);
        assertThat(passed.why()).endsWith("a shorter build of its team went first");
        assertThat(passed.expected().start()).isEqualTo(TestClock.START + 1210);
    }

    @Test
    void shouldShowTheTimeToResultOfFinishedBuilds() throws Exception {
        farm.agents(1, 1, "");
        farm.pipeline("web/stages", "node { gate 'one' }; node { gate 'two' }");
        farm.freestyle("data/plain", "", "");
        farm.freestyle("data/aborted", "", "priority: 5");
        for (String gate : List.of("one", "data/plain", "two")) {
            farm.advance(100);
            farm.finish(gate);
        }
        jenkins.getItemByFullName("data/aborted", FreeStyleProject.class)
                .getLastBuild()
                .getExecutor()
                .interrupt();
        farm.settle();
        StatusUpdater.get().refresh();

        JenkinsRule.WebClient web = farm.rule().createWebClient().withJavaScriptEnabled(false);
        JsonNode api = new ObjectMapper()
                .readTree(web.goTo("fairlane/api/json", null).getWebResponse().getContentAsString());
        assertThat(api.at("/timeToResult/builds").asInt()).isEqualTo(2);
        assertThat(api.at("/timeToResult/meanSeconds").asInt()).isEqualTo(250);
        assertThat(api.get("timeToResultByTeam").findValuesAsText("maxSeconds")).containsExactly("200", "300");
        assertThat(web.goTo("fairlane/").getElementById("fl-results").asNormalizedText())
                .contains("All teams", "web", "data");
        assertThat(web.goTo("fairlane/metrics", null).getWebResponse().getContentAsString())
                .contains(
                        "fairlane_time_to_result_seconds{statistic=\"median\"} 250",
                        "fairlane_team_time_to_result_seconds{team=\"web\",statistic=\"p95\"} 300");

        farm.advance(24 * 3600);
        farm.periodicPass();
        StatusUpdater.get().refresh();
        assertThat(StatusUpdater.get().latest().lastDay().builds()).hasSize(1);
    }
}
