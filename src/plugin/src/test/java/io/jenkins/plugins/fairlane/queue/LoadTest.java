package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(QuickPipelines.class)
class LoadTest extends FarmTest {
    @Test
    void shouldRotateOverAPoolAndSkipFullAgents() throws Exception {
        farm.policy("pools: [{name: vm, labels: batch, maxLoad: 40, machineMethod: roundrobin_jobload}]")
                .agents(5, 8, "batch");
        farm.agent("a0-outsider", 8, "");
        for (int load : List.of(40, 30, 20, 10, 5, 1)) {
            if (load % 20 == 0) {
                farm.freestyle("load-" + load, "vm", "load: " + load);
            } else {
                farm.block("load-" + load, "vm", "load: " + load);
            }
        }

        Map<String, Integer> loads = new TreeMap<>();
        farm.running().forEach((gate, agent) -> loads.merge(agent, Integer.valueOf(gate.substring(5)), Integer::sum));

        assertThat(loads).isEqualTo(Map.of("a1", 40, "a2", 31, "a3", 20, "a4", 10, "a5", 5));
    }

    @Test
    void shouldKeepHeavyTasksApartSayWhyAndFollowANewPolicyAtOnce() throws Exception {
        farm.policy("pools: [{name: all, labels: a1, maxLoad: 100}]").agents(1, 4, "");
        farm.block("first", "", "load: 60");
        WorkflowRun second = farm.block("second", "", "load: 60");
        farm.block("light", "", "load: 30");
        assertThat(farm.running()).containsOnlyKeys("first", "light");
        assertThat(farm.why("second")).contains("Fairlane: this task waits for room: load 60 would exceed maxLoad");
        farm.rule().waitForMessage("load 60 would exceed maxLoad", second);

        farm.finish("light");
        assertThat(farm.running()).containsOnlyKeys("first");

        farm.policy("pools: [{name: all, labels: a1, maxLoad: 120}]");
        assertThat(farm.running()).containsOnlyKeys("first", "second");
    }

    @Test
    void shouldStartAHeavyTaskDespiteAnEndlessStreamOfLightOnes() throws Exception {
        farm.agent("a1", 4, "", 4);
        for (String backfill : List.of("reserve", "flexprio", "none")) {
            farm.policy("{upperBound: 3, backfill: " + backfill + "}");
            farm.freestyle(backfill + "-light-0", "", "");
            farm.freestyle(backfill + "-heavy", "", "load: 4");
            int light = 0;
            while (farm.running(backfill + "-heavy") == 0 && light < 10) {
                farm.advance(10);
                farm.freestyle(backfill + "-light-" + (light + 1), "", "");
                if (farm.running().size() == 1) {
                    assertThat(farm.why(backfill + "-light-" + (light + 1))).contains("is held back");
                }
                farm.finish(backfill + "-light-" + light++);
            }

            assertThat(light - 1).as("overtakes under " + backfill).isEqualTo("none".equals(backfill) ? 0 : 3);
            farm.finishAll();
        }
    }

    @Test
    void shouldBackfillOnEachBlocksOwnHistory() throws Exception {
        farm.policy("upperBound: 0").agent("a1", 4, "", 10);
        String script =
                "withFairlane(load: 4) { parallel slow: { node { gate 'slow' } }, quick: { node { gate 'quick' } } }";
        farm.pipeline("mixed", script);
        farm.advance(20);
        farm.finish("quick");
        farm.advance(480);
        farm.finish("slow");
        farm.block("running", "", "load: 6, estimate: 100");
        farm.block("big", "", "load: 8, priority: 1");

        farm.pipeline("mixed", script);

        assertThat(farm.running()).containsOnlyKeys("running", "quick");
    }

    @Test
    void shouldSayThatATaskCanNeverFitAndReserveNothingForIt() throws Exception {
        farm.policy("backfill: none").agent("a1", 2, "", 100);
        farm.block("huge", "", "load: 200, priority: 1");
        farm.block("small", "", "load: 5");

        assertThat(farm.why("huge")).contains("can never fit: it needs load 200, but no agent allows more than 100");
        assertThat(farm.running()).containsOnlyKeys("small");
        farm.policy("backfill: reserve");
        assertThat(farm.report().plan().backfill().reservations()).isEmpty();
    }

    @Test
    void shouldGiveAnAgentToOneBuildWhenItOrTheTaskIsExclusive() throws Exception {
        farm.policy("{backfill: none, pools: [{name: solo, labels: a2, allocation: exclusive}]}")
                .agents(2, 4, "");
        farm.freestyle("running", "a1", "");
        farm.block("bench", "a1", "exclusive: true");
        farm.freestyle("later", "a1", "");
        farm.pipeline("pair", "parallel x: { node('solo') { gate 'x' } }, y: { node('solo') { gate 'y' } }");
        farm.freestyle("stranger", "solo", "");
        assertThat(farm.running()).containsOnlyKeys("running", "x", "y");

        farm.finish("running", "x");
        assertThat(farm.running()).containsOnlyKeys("bench", "y");

        farm.finish("bench", "y");
        assertThat(farm.running()).containsOnlyKeys("later", "stranger");
    }
}
