package io.jenkins.plugins.fairlane.report.usage;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FoldingTest {
    private static final Policy POLICY = PolicyReader.read(Map.of(
            "teams",
            List.of(Map.of("name", "release", "jobs", "**/main"), Map.of("name", "ones", "jobs", "acme/repo1*/**")),
            "pools",
            List.of(Map.of("name", "named", "labels", "agent3 agent4"), Map.of("name", "rack", "labels", "rack1"))));

    private final DayTotals day = busyDay();

    @ParameterizedTest
    @ValueSource(ints = {3000, 1000, 400, 150, 40, 20})
    void shouldKeepEachTeamsAndPoolsFiguresInAnyNumberOfRows(int most) {
        DayTotals folded = day.inAtMost(most, POLICY);
        assertThat(day.rows()).hasSizeGreaterThan(most);
        assertThat(folded.rows()).hasSizeLessThanOrEqualTo(most);
        for (Grouping grouping : List.of(Grouping.FARM, Grouping.TEAM, Grouping.POOL)) {
            assertThat(by(grouping, folded, POLICY)).isEqualTo(by(grouping, day, POLICY));
        }
    }

    @Test
    void shouldAddUpPullRequestsBeforeALaterTeamOrPoolLosesAnything() {
        Policy later = PolicyReader.read(Map.of(
                "teams",
                List.of(Map.of("name", "reviews", "jobs", "**/PR-*"), Map.of("name", "seven", "jobs", "acme/repo7/**")),
                "pools",
                List.of(Map.of("name", "other", "labels", "rack2"))));
        DayTotals folded = day.inAtMost(1200, POLICY);

        assertThat(by(Grouping.JOB, folded, later)).hasSize(60).containsKeys("acme/repo7/PR-*", "acme/repo7/main");
        assertThat(by(Grouping.TEAM_POOL, folded, later)).isEqualTo(by(Grouping.TEAM_POOL, day, later));
    }

    private static Map<String, Totals> by(Grouping grouping, DayTotals totals, Policy policy) {
        return new Usage(Runs.FIRST, Runs.FIRST, totals, List.of(), policy, Audience.ADMINISTRATOR).by(grouping);
    }

    private static DayTotals busyDay() {
        Random random = new Random(3);
        Runs runs = new Runs();
        for (int build = 0; build < 5000; build++) {
            int agent = random.nextInt(40);
            runs.label = "label" + random.nextInt(2);
            String branch = random.nextInt(3) == 0 ? "main" : "PR-" + random.nextInt(500);
            runs.on(new Site("agent" + agent, List.of(runs.label, "rack" + agent % 4), null, 1))
                    .add(
                            "acme/repo" + random.nextInt(30) + "/" + branch + "@" + build,
                            0,
                            random.nextInt(99),
                            build + 99);
        }
        return DayTotals.of(runs.ledger().rows(any -> true), 0);
    }
}
