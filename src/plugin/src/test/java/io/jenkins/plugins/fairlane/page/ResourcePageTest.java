package io.jenkins.plugins.fairlane.page;

import static org.assertj.core.api.Assertions.assertThat;

import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;

class ResourcePageTest extends SecuredFarm {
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
}
