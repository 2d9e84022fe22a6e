package io.jenkins.plugins.fairlane.report.usage;

import static io.jenkins.plugins.fairlane.report.usage.Runs.DAY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LedgerTest {
    private final Runs runs = new Runs();

    @Test
    void shouldCountTasksOnTheirDayAndABuildOnItsLastUnderEachOfItsLabels() {
        runs.held = new Held(1, List.of("rig"), Runs.LINUX);
        runs.add("web/app#1/3", DAY - 100, DAY - 90, DAY - 50, Outcome.PREEMPTED)
                .add("web/app#1/3", DAY - 100, DAY - 40, DAY - 10);
        runs.label = "";
        runs.add("web/app#1/9", DAY - 10, DAY, DAY + 30, Outcome.FAILED);

        Totals first = runs.by(Grouping.TEAM, 0, 0).get("web");
        assertThat(List.of(first.builds(), first.tasks(), first.waits().mean(), first.executorSeconds()))
                .containsExactly(0L, 1L, 60.0, 70.0);
        assertThat(runs.by(Grouping.LABEL, 0, 1))
                .containsOnlyKeys("linux", "any agent")
                .allSatisfy(
                        (label, totals) -> assertThat(totals.results().mean()).isEqualTo(130));
        assertThat(runs.by(Grouping.FARM, 0, 1).get(DayTotals.ALL).builds()).isOne();
        assertThat(runs.by(Grouping.RESOURCE, 0, 1).get("rig").waits().mean()).isEqualTo(35);
        assertThat(runs.ledger().reaching(Runs.FIRST.plusDays(1))).hasSize(3);
        assertThat(runs.ledger().reaching(Runs.FIRST.plusDays(2))).isEmpty();
    }

    @Test
    void shouldInventNeitherAWaitNorAResult() {
        runs.add("old@1", Double.NaN, 5, 50).add("stopped@2", 0, 20, 30, Outcome.ABORTED);
        runs.add("paused#4/3", 0, 20, 30).underWay.add("paused#4");

        Totals all = runs.by(Grouping.FARM, 0, 0).get(DayTotals.ALL);
        assertThat(List.of(all.builds(), all.unknownWaits(), all.waits().mean()))
                .containsExactly(3L, 1L, 20.0);
        assertThat(all.results().mean()).isNaN();
    }

    @Test
    void shouldCountTheWaitOfATaskThatNeverStartedButNoBuildThatJenkinsNeverMade() {
        runs.add("free@1", 0, 900, 900, Outcome.ABORTED);
        runs.add("pipe#1/3", 0, 0, 10).add("pipe#1/8", 10, 310, 310, Outcome.ABORTED);

        Totals all = runs.by(Grouping.FARM, 0, 0).get(DayTotals.ALL);
        assertThat(List.of(
                        all.builds(),
                        all.tasks(),
                        all.unstarted(),
                        all.results().count()))
                .containsExactly(1L, 3L, 2L, 0L);
        assertThat(List.of(all.waits().sum(), all.waits().longest())).containsExactly(1200.0, 900.0);
    }

    @Test
    void shouldCountOnceATaskThatEndsWhileItIsLookedAtAndTwiceABranchThatComesBack() {
        runs.add("app/fix#1/3", 0, 10, 50).add("app/fix#1/3", 5000, 5010, 5030);
        runs.add("app/fix#1/3", 5000, 5010, 5031, Outcome.ABORTED);

        Totals all = runs.by(Grouping.JOB, 0, 0).get("app/fix");
        assertThat(List.of(all.builds(), all.results().sum(), all.executorSeconds()))
                .containsExactly(2L, 80.0, 60.0);
    }

    @Test
    void shouldGiveAPercentileToWithinItsClass() {
        IntStream.rangeClosed(1, 1000).forEach(wait -> runs.add("job@" + wait, 2000 - wait, 2000, 2005));
        assertThat(runs.by(Grouping.FARM, 0, 0).get(DayTotals.ALL).waits().p95())
                .isCloseTo(950, within(950 * 0.025));
    }

    @Test
    void shouldFollowJobsAndFoldersAndKeepADeletedJobApartFromOneThatTakesItsName() {
        runs.add("web/a#1/3", 0, 0, 10).add("web/x@1", 0, 0, 1);
        runs.moves.add(new Moves.Move(20, "web/a", "web/b"));
        runs.moves.add(new Moves.Move(21, "web/x", null));
        runs.add("web/b#1/9", 10, 10, 30).add("web/a@2", 30, 30, 32).add("web/x@3", 30, 30, 34);
        runs.moves.add(new Moves.Move(40, "web/x", "web/y"));
        runs.moves.add(new Moves.Move(41, "web", "shop"));
        runs.add("web/a@4", 50, 50, 58).add("web-ui/a@5", 0, 0, 16);

        Map<String, String> jobs = new TreeMap<>();
        runs.by(Grouping.JOB, 0, 0).forEach((job, sum) -> jobs.put(job, sum.builds() + " " + sum.executorSeconds()));
        assertThat(jobs)
                .isEqualTo(Map.of(
                        "shop/b", "1 30.0",
                        "shop/a", "1 2.0",
                        "shop/x (deleted)", "1 1.0",
                        "shop/y", "1 4.0",
                        "web/a", "1 8.0",
                        "web-ui/a", "1 16.0"));
    }

    @Test
    void shouldNotVouchForASumOfJobsOnceOneHasLeftTheirFolder() {
        Moves moves = new Moves(List.of(
                new Moves.Move(1, "web/a", "web/b"),
                new Moves.Move(2, "data/secret", "attic/secret"),
                new Moves.Move(3, "ops/sub/secret", null),
                new Moves.Move(4, "web", "shop")));
        assertThat(Stream.of("web/*", "data/*", "ops/*/*").map(name -> moves.follow(JobName.of(name), 0)))
                .containsExactly(
                        JobName.of("shop/*"), new JobName("data/*", true, null), new JobName("ops/*/*", true, null));
        assertThat(moves.follow(JobName.of("data/*"), 2.5).gone()).isFalse();
    }

    @Test
    void shouldChartOneDayInFortyEightPeriods() {
        runs.held = new Held(5, List.of(), null);
        runs.add("old/job@1", 0, 0, DAY);
        runs.held = new Held(2, List.of(), null);
        runs.add("web/job@2", DAY, DAY, 2 * DAY + 90, Outcome.ABORTED);

        LastDay day = LastDay.of(runs.ledger(), PolicyReader.defaults(), 2 * DAY + 90);
        assertThat(day.builds()).isEmpty();
        assertThat(day.periods()).hasSize(48).allSatisfy(period -> {
            assertThat(period.byTeam()).containsOnlyKeys("web");
            assertThat(period.byTeam().get("web").loadSeconds()).isEqualTo(2 * period.seconds());
        });
    }

    @Test
    void shouldGiveThePageTheSameSumsAsUsage() {
        Random random = new Random(7);
        for (int task = 0; task < 2000; task++) {
            double submitted = random.nextInt(60_000);
            double started = submitted + random.nextInt(900);
            runs.add(
                    "team" + random.nextInt(4) + "/job#" + random.nextInt(200) + "/" + task,
                    submitted,
                    started,
                    started + random.nextInt(3) * random.nextInt(5000),
                    Outcome.values()[random.nextInt(Outcome.values().length)]);
        }
        LastDay day = LastDay.of(runs.ledger(), PolicyReader.defaults(), DAY - 1);
        assertThat(runs.by(Grouping.TEAM, 0, 0)).hasSize(4).allSatisfy((team, totals) -> {
            assertThat(day.periods().stream()
                            .flatMap(period -> Stream.ofNullable(period.byTeam().get(team)))
                            .reduce(LastDay.Tally::plus))
                    .hasValue(new LastDay.Tally(
                            totals.executorSeconds(), totals.waits().sum(), (int) totals.tasks()));
            assertThat(day.builds().stream()
                            .filter(build -> build.team().equals(team))
                            .mapToDouble(LastDay.Finished::seconds)
                            .sum())
                    .isEqualTo(totals.results().sum());
        });
    }
}
