package io.jenkins.plugins.fairlane.page;

import static io.jenkins.plugins.fairlane.testing.StoredBlocks.block;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.Util;
import hudson.model.FreeStyleProject;
import io.jenkins.plugins.fairlane.controller.BuildFile;
import io.jenkins.plugins.fairlane.sizing.view.JobTrend;
import io.jenkins.plugins.fairlane.sizing.view.Trend;
import io.jenkins.plugins.fairlane.testing.ChangedAnswers;
import io.jenkins.plugins.fairlane.testing.Organisation;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import io.jenkins.plugins.fairlane.testing.StoredBlocks;
import java.nio.file.Files;
import org.htmlunit.HttpMethod;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What the pages of the farm, of builds and of jobs show of cores and memory. */
@ExtendWith(QuickPipelines.class)
class SizePagesTest extends SecuredFarm {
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
