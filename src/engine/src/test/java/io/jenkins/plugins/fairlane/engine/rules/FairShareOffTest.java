package io.jenkins.plugins.fairlane.engine.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.replay.Replay;
import io.jenkins.plugins.fairlane.engine.replay.ReplayInput;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Without fairShare, teams that have no caps and own nothing are scheduled as one team of all jobs is. */
class FairShareOffTest {
    private static final int SCENARIOS = Integer.getInteger("scenarios", 40);
    private static final List<Map<String, ?>> EVERYONE = List.of(Map.of("name", "everyone", "jobs", "**"));
    private static final List<Map<String, ?>> TEAMS =
            List.of(Map.of("name", "red", "jobs", "red/**", "weight", 3), Map.of("name", "blue", "jobs", "blue/**"));

    @ParameterizedTest
    @ValueSource(strings = {"fair", "shortest", "oldest"})
    void shouldScheduleAsUnderOneTeamOfEveryone(String order) {
        int changedBySharing = 0;
        for (int seed = 0; seed < SCENARIOS; seed++) {
            List<String> oneTeam = runs(seed, order, true, EVERYONE);

            assertThat(runs(seed, order, false, TEAMS)).as("seed %d", seed).isEqualTo(oneTeam);
            changedBySharing += runs(seed, order, true, TEAMS).equals(oneTeam) ? 0 : 1;
        }
        assertThat(changedBySharing).isGreaterThan(SCENARIOS / 3);
    }

    private static List<String> runs(int seed, String order, boolean fairShare, List<?> teams) {
        Map<String, ?> keys = Map.of("buildOrder", order, "fairShare", fairShare, "teams", teams);
        return new Replay(ReplayInput.of(RandomScenario.unownedWith(seed, keys)), Pass::plan)
                .run().runs().stream()
                        .map(run -> run.task().id() + " on " + run.agent() + " at " + run.start() + " " + run.outcome())
                        .toList();
    }
}
