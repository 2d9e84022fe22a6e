package io.jenkins.plugins.fairlane.report.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.report.record.RecordedRun;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DayTotalsTest {
    private static final Policy POLICY = PolicyReader.read(Map.of(
            "resources",
            List.of(Map.of("name", "rig", "total", 1)),
            "rules",
            List.of(Map.of("jobs", "web/**", "resources", "rig"))));

    private final List<DayTotals> days = List.of(new DayTotals(), new DayTotals());

    @Test
    void shouldCountTasksOnTheirDayAndABuildOnItsLast() {
        add(
                run("web/app", "linux", 0, 10, 50, Outcome.PREEMPTED, false),
                run("web/app", "linux", 0, 60, 90, Outcome.DONE, false),
                run("web/app", "", 90, 100, 130, Outcome.FAILED, false));

        Totals first = days.get(0).by(Grouping.TEAM).get("web");
        assertThat(List.of(first.builds(), first.tasks(), first.waits().mean(), first.executorSeconds()))
                .containsExactly(0L, 1L, 60.0, 70.0);
        DayTotals both =
                new DayTotals().addAll(days.get(0).groups()).addAll(days.get(1).groups());
        assertThat(both.by(Grouping.LABEL)).containsOnlyKeys("linux", "any agent");
        assertThat(both.by(Grouping.LABEL).get("linux").results().mean()).isEqualTo(130);
        assertThat(both.by(Grouping.RESOURCE).get("rig").waits().mean()).isEqualTo(35);
    }

    @Test
    void shouldInventNeitherAWaitNorAResult() {
        add(run("old", "", 5, 5, 50, Outcome.DONE, true));
        add(run("stopped", "", 0, 20, 30, Outcome.ABORTED, false));

        Totals all = days.get(0).by(Grouping.FARM).get(DayTotals.ALL);
        assertThat(List.of(all.builds(), all.unknownWaits(), all.waits().mean()))
                .containsExactly(2L, 1L, 20.0);
        assertThat(all.results().mean()).isNaN();
    }

    @Test
    void shouldGiveAPercentileToWithinItsClassAndKeepFewGroups() {
        IntStream.rangeClosed(1, 1000)
                .forEach(wait -> add(run("job", "label" + wait, 90 - wait, 90, 95, Outcome.DONE, false)));

        assertThat(days.get(0).by(Grouping.FARM).get(DayTotals.ALL).waits().p95())
                .isCloseTo(950, within(950 * 0.025));
        assertThat(days.get(0).by(Grouping.LABEL))
                .hasSize(301)
                .extractingByKey("(other)")
                .extracting(Totals::tasks)
                .isEqualTo(700L);
    }

    private void add(RecordedRun... build) {
        DayTotals.addBuild(List.of(build), POLICY, time -> days.get((int) time / 100));
    }

    private static RecordedRun run(
            String job,
            String label,
            double submitted,
            double started,
            double ended,
            Outcome outcome,
            boolean waitUnknown) {
        return new RecordedRun(
                job,
                0,
                job,
                "",
                job,
                List.of(),
                label,
                null,
                Map.of(),
                null,
                List.of(),
                submitted,
                "a",
                started,
                ended,
                outcome,
                new RecordedRun.Details(null, null, Map.of(), 0, 0, waitUnknown));
    }
}
