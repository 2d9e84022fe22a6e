package io.jenkins.plugins.fairlane.status;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TeamHistoryTest {
    @Test
    void shouldKeepOneDayInFortyEightPeriods() {
        TeamHistory history = new TeamHistory();
        double day = 86_400;
        history.used(Map.of("old", 5L), 0, day);
        history.used(Map.of("web", 2L), day, 2 * day + 90);

        List<TeamHistory.Period> periods = history.periods(2 * day + 90);

        assertThat(periods).hasSize(48).allSatisfy(period -> {
            assertThat(period.byTeam()).containsOnlyKeys("web");
            assertThat(period.byTeam().get("web").loadSeconds()).isEqualTo(2 * period.seconds());
        });
    }
}
