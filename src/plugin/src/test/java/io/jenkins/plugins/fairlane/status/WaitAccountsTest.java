package io.jenkins.plugins.fairlane.status;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What is kept of a wait stays small however long it is, and still adds up. */
class WaitAccountsTest {
    @Test
    void shouldSumTheShortestOfManyReasons() {
        ReasonTimes times = ReasonTimes.of(0, "long");
        for (int reason = 0; reason < 1000; reason++) {
            times = times.because("short " + reason, 500 + reason);
        }

        Map<String, Double> parts = times.over(1600);

        assertThat(parts).hasSize(ReasonTimes.MOST_REASONS).containsEntry("long", 500.0);
        assertThat(parts).containsEntry("short 999", 101.0).containsKey(ReasonTimes.OTHERS);
        assertThat(Largest.sum(parts)).isEqualTo(1600);
    }

    @Test
    void shouldKeepWhatItHasCountedWhenTheClockIsSetBack() {
        ReasonTimes times = ReasonTimes.of(100, "a").because("b", 160).because("c", 20);

        assertThat(times.over(70)).isEqualTo(Map.of("a", 60.0, "c", 10.0));
    }

    @Test
    void shouldTellShortAndLongWaitsFromADayOfChanges() {
        AgentUse use = AgentUse.NONE;
        for (int time = 0; time < 86_400; time += 10) {
            String team = time < 21_600 ? "night" : "day";
            use = use.with(AgentUse.Holders.of(Map.of(team, 2.0), Map.of("job#" + time, 2.0)), time);
        }

        assertThat(use.spans()).hasSize(AgentUse.MOST_SPANS);
        assertThat(use.between(0, 86_400).teams().get("night")).isCloseTo(2 * 21_600, within(0.01));
        assertThat(use.between(86_370, 86_400).builds()).containsOnlyKeys("job#86370", "job#86380", "job#86390");
        for (int from = 0; from < 86_400; from += 1000) {
            int since = from;
            AgentUse.Holders holders = use.since(since).between(since, 86_400);
            assertThat(Largest.sum(holders.teams())).isCloseTo(2.0 * (86_400 - since), within(0.01));
            assertThat(holders.builds().keySet())
                    .hasSize(10)
                    .allMatch(build -> Integer.parseInt(build.substring(4)) >= since);
        }
    }

    @Test
    void shouldOpenTheStoredSample() throws Exception {
        OpenWaits.Contents stored = OpenWaits.FORMAT
                .parser()
                .parse(Files.readAllBytes(Path.of("src/test/resources/stored/v4/fairlane-waits.json")));

        ReasonTimes times = stored.tasks().get("web/stages#1/5");
        assertThat(times.over(stored.time() - times.since()))
                .isEqualTo(Map.of("waits for an executor on an agent labelled linux", 60.0));
        assertThat(stored.agents().get(times.agents()).between(times.since(), stored.time()))
                .isEqualTo(new AgentUse.Holders(
                        Map.of("ops", 40.0, "data", 20.0), Map.of("ops/first#1", 40.0, "data/busy#1", 20.0)));
    }
}
