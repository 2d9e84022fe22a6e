package io.jenkins.plugins.fairlane.report.usage;

import static io.jenkins.plugins.fairlane.report.usage.Runs.DAY;
import static io.jenkins.plugins.fairlane.report.usage.Runs.FIRST;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The second day is set beside the first. */
class ComparisonTest {
    private static final Policy PRICED = PolicyReader.read(Map.of(
            "pools",
            List.of(
                    Map.of("name", "big", "labels", "big", "pricePerHour", "0.5"),
                    Map.of("name", "rented", "cloud", "ec2", "pricePerHour", 4),
                    Map.of("name", "free", "labels", "old-1"))));

    private final Runs runs = new Runs()
            .add("web/app@1", 0, 60, 3660)
            .add("data/etl@2", 0, 30, 3630)
            .add("web/app@3", DAY, DAY + 30, DAY + 7230)
            .add("data/etl@4", DAY, DAY + 600, DAY + 2400);

    private Policy policy = PolicyReader.defaults();
    private Audience audience = Audience.ADMINISTRATOR;

    @Test
    void shouldPriceEachTeamsHoursInEachPool() {
        policy = PRICED;
        runs.on(new Site(null, List.of(), "ec2", 2)).add("web/app@5", DAY, DAY, DAY + 3600);
        runs.on(new Site("old-1", List.of(), null, 1)).add("web/app@6", DAY, DAY, DAY + 1800);
        runs.on(new Site("stray", List.of(), null, 1)).add("web/app@7", DAY, DAY, DAY + 900);

        assertThat(csv("by", "name", "pool", "builds", "executorHours", "cost", "incomplete"))
                .contains(
                        "farm,all,,5,4.25,3.25,",
                        "team,web,,4,3.75,3,",
                        "pool,big,big,,2.5,1.25,",
                        "team_pool,web,big,,2,1,",
                        "team_pool,web,rented,,1,2,",
                        "team_pool,web,free,,0.5,,",
                        "team_pool,web,(no pool),,0.25,,",
                        "team_pool,data,big,,0.5,0.25,");
        assertThat(cell("team", "web", "cost")).isEqualTo("3.00 0.50 +500%");
    }

    @Test
    void shouldMarkOnlyTheCostWhereAnAgentIsUnknownAndOnlyTheTimesWhereAWaitIs() {
        policy = PRICED;
        runs.on(null).add("web/app@5", Double.NaN, 0, 3600);

        assertThat(cell("team", "web", "executor-hours")).isEqualTo("2.00 2.00 " + Numbers.change(1, 1));
        assertThat(cell("team", "web", "cost")).isEqualTo("1.00 0.50* ");
        assertThat(cell("team", "web", "mean wait")).isEqualTo("30s 1m 00s* ");
        assertThat(cell("team", "data", "cost")).isEqualTo("0.25 0.50 -50%");
        assertThat(cell("pool", "big", "executor-hours")).isEqualTo("2.50 2.00* ");
        assertThat(comparison().caveats()).hasSize(2);
    }

    @Test
    void shouldGiveNoChangeAgainstDiscardedBuildsButForTheTeamsThatLackNone() {
        runs.gaps.add(new Gap(Gap.Cause.DISCARDED, LocalDate.MIN, FIRST, JobName.of("web/app")));

        assertThat(cell("team", "web", "executor-hours")).isEqualTo("2.00 1.00* ");
        assertThat(cell("label", "linux", "executor-hours")).isEqualTo("2.50 2.00* ");
        assertThat(cell("team", "data", "executor-hours")).isEqualTo("0.50 1.00 -50%");
        assertThat(csv("from", "by", "name", "incomplete"))
                .contains(
                        "1970-01-01,farm,all,discarded",
                        "1970-01-01,job,web/app,discarded",
                        "1970-01-01,job,data/etl,",
                        "1970-01-02,team,web,");
        assertThat(comparison().caveats())
                .containsExactly(
                        "1970-01-01: Jenkins may have discarded or lost builds before Fairlane read them (web/app).");
    }

    @Test
    void shouldSaySoFarOfASumWhoseDayGoesOn() {
        assertThat(Tables.of(comparison(), FIRST.plusDays(1))
                        .get(0)
                        .lines()
                        .get(0)
                        .cells())
                .extracting(Tables.Cell::change)
                .startsWith("+25% so far")
                .endsWith("+900%");
    }

    @Test
    void shouldShowALeadNothingOfOtherJobs() {
        policy = PRICED;
        runs.label = "secret-label";
        runs.held = new Held(1, List.of("secret-rig"), Site.ofCloud("ec2"));
        runs.add("web/secret@9", DAY, DAY + 7777, DAY + 9999);
        runs.gaps.add(new Gap(Gap.Cause.DISCARDED, FIRST, FIRST, JobName.of("web/secret")));
        audience = readerOfTheApp(false);

        String all = Export.json(comparison(), ZoneOffset.UTC).toString()
                + Tables.of(comparison(), FIRST)
                + comparison().caveats();
        assertThat(all).doesNotContain("secret", "data", "rented", "farm", "discarded", "7777");
        assertThat(csv("by", "name", "executorHours")).contains("team,web,2", "label,linux,2", "pool,big,2");

        audience = readerOfTheApp(true);
        assertThat(csv("by", "name")).contains("farm,all", "team,data").doesNotContain("job,web/secret");
        assertThat(comparison().caveats()).singleElement().asString().doesNotContain("secret");
    }

    @Test
    void shouldChartWaitsByTheControllersHoursAndNameTheJobsThatUseAndWaitMost() {
        runs.add("web/app@5", DAY + 1800, DAY + 1810, DAY + 1820);

        Comparison comparison = comparison();
        assertThat(comparison.waitsByHour())
                .singleElement()
                .satisfies(waits -> assertThat(waits.hours().days().stream()
                                .flatMap(List::stream)
                                .filter(hour -> hour.tasks() > 0))
                        .containsExactly(
                                new WeekHours.Hour(DayOfWeek.FRIDAY, 5, 2, 630),
                                new WeekHours.Hour(DayOfWeek.FRIDAY, 6, 1, 10)));
        assertThat(Export.json(comparison, ZoneOffset.UTC))
                .containsEntry("jobsByUse", List.of("web/app", "data/etl"))
                .containsEntry("jobsByWait", List.of("data/etl", "web/app"));
    }

    @Test
    void shouldSumTheLabelsBeyondThreeHundredAndLoseNothing() {
        for (int pod = 0; pod < 1000; pod++) {
            runs.label = "pod" + pod;
            runs.add("web/app@9" + pod, DAY, DAY, DAY + 1);
        }
        assertThat(csv("from", "by", "name", "tasks"))
                .filteredOn(line -> line.startsWith("1970-01-02,label"))
                .hasSize(301)
                .contains("1970-01-02,label,linux,2", "1970-01-02,label,(other),701");
    }

    @Test
    void shouldSumAParentWithTheTeamsBelowItAndLeaveEachTeamItsOwn() {
        policy = PolicyReader.read(Map.of(
                "teams",
                List.of(
                        Map.of("name", "all", "jobs", "data/**"),
                        Map.of("name", "product", "parent", "all"),
                        Map.of("name", "web", "jobs", "web/**", "parent", "product"))));
        runs.gaps.add(new Gap(Gap.Cause.DISCARDED, FIRST, FIRST, JobName.of("data/etl")));

        assertThat(csv("from", "by", "name", "executorHours"))
                .contains("1970-01-02,team,all,0.5", "1970-01-02,team,web,2");
        assertThat(cell("parent", "all", "executor-hours")).isEqualTo("2.50 2.00* ");
        assertThat(cell("parent", "product", "executor-hours")).isEqualTo("2.00 1.00 +100%");
        assertThat(csv("by", "name")).doesNotContain("parent,web");

        audience = readerOfTheApp(false);
        assertThat(cell("parent", "all", "executor-hours")).isEqualTo("2.00 1.00 +100%");
    }

    @Test
    void shouldBoundTheFoldersAndNameNoneToSomebodyWhoMayNotReadItsJobs() {
        for (int job = 0; job < 3100; job++) {
            runs.add("acme/r" + job / 10 + "/PR-" + job + "@9" + job, DAY, DAY, DAY + (job < 10 ? 360 : 36));
        }
        runs.gaps.add(new Gap(Gap.Cause.DISCARDED, FIRST, FIRST.plusDays(1), JobName.of("acme/r1/PR-10")));

        assertThat(csv("from", "by", "name", "tasks", "incomplete"))
                .filteredOn(line -> line.startsWith("1970-01-02,folder"))
                .hasSize(301)
                .startsWith("1970-01-02,folder,acme/r0,10,", "1970-01-02,folder,acme/r1,10,discarded")
                .endsWith("1970-01-02,folder,(other),100,");
        assertThat(Tables.of(comparison(), FIRST))
                .filteredOn(table -> "folder".equals(table.id()))
                .flatMap(Tables.Table::lines)
                .map(Tables.Line::name)
                .hasSize(20)
                .startsWith("acme/r0");

        audience = readerOfTheApp(true);
        assertThat(csv("by", "name")).contains("team,acme").noneMatch(line -> line.startsWith("folder"));
    }

    @Test
    void shouldJoinTheDaysOfEachCause() {
        assertThat(Gap.sentences(Stream.of(5, 1, 2, 3)
                        .map(day -> new Gap(Gap.Cause.OFF, FIRST.plusDays(day), FIRST.plusDays(day)))
                        .toList()))
                .containsExactly("1970-01-02 to 1970-01-04, 1970-01-06: Fairlane was off, or did not run.");
    }

    private static Audience readerOfTheApp(boolean seesTheFarm) {
        return new Audience() {
            @Override
            public boolean seesTheFarm() {
                return seesTheFarm;
            }

            @Override
            public Optional<String> nameOf(JobName job) {
                return Optional.of(job.name()).filter("web/app"::equals);
            }
        };
    }

    private Comparison comparison() {
        return new Comparison(runs.usage(1, 1, policy, audience), runs.usage(0, 0, policy, audience));
    }

    private List<String> csv(String... columns) {
        List<List<String>> lines = Export.csv(comparison());
        return lines.stream()
                .map(line -> Stream.of(columns)
                        .map(column -> line.get(lines.get(0).indexOf(column)))
                        .collect(Collectors.joining(",")))
                .toList();
    }

    private String cell(String table, String name, String title) {
        return Tables.of(comparison(), FIRST.plusDays(9)).stream()
                .filter(each -> each.id().equals(table))
                .flatMap(each -> each.lines().stream())
                .filter(line -> line.name().equals(name))
                .flatMap(line -> line.cells().stream())
                .filter(cell -> cell.title().equals(title))
                .map(cell -> cell.now() + " " + cell.then() + " " + cell.change())
                .findFirst()
                .orElseThrow();
    }
}
