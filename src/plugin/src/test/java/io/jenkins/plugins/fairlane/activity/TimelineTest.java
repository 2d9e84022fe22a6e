package io.jenkins.plugins.fairlane.activity;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TimelineTest {
    @Test
    void shouldKeepOneDayInFortyEightPeriods() {
        Timeline timeline = new Timeline();
        double day = 86_400;
        timeline.used(Map.of("old", 5L), 0, day);
        timeline.used(Map.of("web", 2L), day, 2 * day + 90);

        List<Timeline.Period> periods = timeline.periods(2 * day + 90);

        assertThat(periods).hasSize(48).allSatisfy(period -> {
            assertThat(period.byTeam()).containsOnlyKeys("web");
            assertThat(period.byTeam().get("web").loadSeconds()).isEqualTo(2 * period.seconds());
        });
    }
}
