package io.jenkins.plugins.fairlane.report.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import io.jenkins.plugins.fairlane.report.record.Reconstruction.Recording;
import io.jenkins.plugins.fairlane.report.trial.Contenders;
import io.jenkins.plugins.fairlane.report.trial.FarmChanges;
import io.jenkins.plugins.fairlane.report.trial.Figures;
import io.jenkins.plugins.fairlane.report.trial.Trial;
import io.jenkins.plugins.fairlane.report.usage.Entry;
import io.jenkins.plugins.fairlane.report.usage.Held;
import io.jenkins.plugins.fairlane.report.usage.Ledger;
import io.jenkins.plugins.fairlane.report.usage.Moves;
import io.jenkins.plugins.fairlane.report.usage.Row;
import io.jenkins.plugins.fairlane.report.usage.Totals;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** On drawn records of three days, what really happened is in a comparison what it is in Usage. */
class AgreesWithUsageTest {
    private static final int DAY = 86_400;
    private static final List<String> TEAMS = List.of("web", "ops");
    private static final int BUILDS = 60;

    private final List<RecordedRun> record = new ArrayList<>();
    private final Set<String> underWay = new HashSet<>();

    static IntStream seeds() {
        return IntStream.range(0, 10);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void shouldCountEachTeamsBuildsAndWaitsAlike(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        TEAMS.forEach(team -> drawBuilds(team, random));
        record.sort(Comparator.comparingDouble(RecordedRun::ended));

        for (List<Long> days : List.of(List.of(0L), List.of(1L), List.of(2L, 3L), List.of(0L, 1L, 2L, 3L))) {
            Predicate<LocalDate> period = day -> days.contains(day.toEpochDay());
            Map<String, Figures> compared = inComparison(period);
            Map<String, List<Totals>> used = inUsage(period);

            assertThat(compared).containsOnlyKeys(TEAMS);
            compared.forEach((team, own) -> assertThat(new double[] {
                        own.builds(),
                        own.timeToResult().count(),
                        own.timeToResult().count() * own.timeToResult().mean(),
                        own.tasks() + own.unstarted(),
                        own.unstarted(),
                        own.waits().count(),
                        own.waiting()
                    })
                    .as("%s on the days %s", team, days)
                    .containsExactly(summed(used.get(team)), within(0.01)));
        }
    }

    private static double[] summed(List<Totals> parts) {
        return Stream.<ToDoubleFunction<Totals>>of(
                        Totals::builds,
                        part -> part.results().count(),
                        part -> part.results().sum(),
                        Totals::tasks,
                        Totals::unstarted,
                        part -> part.waits().count(),
                        part -> part.waits().sum())
                .mapToDouble(figure -> parts.stream().mapToDouble(figure).sum())
                .toArray();
    }

    /** A day is added up with the days around it. */
    private Map<String, List<Totals>> inUsage(Predicate<LocalDate> period) {
        List<Entry> entries = record.stream()
                .map(run -> Entry.of(run, new Held(1, List.of(), null), AgreesWithUsageTest::wall))
                .filter(entry ->
                        IntStream.of(-1, 0, 1).anyMatch(more -> period.test(LocalDate.ofEpochDay(entry.day() + more))))
                .toList();
        return new Ledger(entries, underWay, new Moves(List.of()))
                .rows(period).stream()
                        .collect(Collectors.groupingBy(
                                row -> row.key().job().folder(), Collectors.mapping(Row::totals, Collectors.toList())));
    }

    private Map<String, Figures> inComparison(Predicate<LocalDate> period) {
        PeriodRuns runs = new PeriodRuns(period, time -> wall(time).toLocalDate(), Integer.MAX_VALUE);
        record.forEach(runs::add);
        List<RecordedAgent> agents =
                List.of(new RecordedAgent(0, "a", List.of(), 9, null, null, false, true, null, null));
        Reconstruction made = new Reconstruction(
                new Recording(agents, List.of(), runs.inside(), runs.adjacent(), underWay, Set.of("a")),
                PolicyReader.defaults().resources(),
                RecordedLimits.NONE);
        Scenario scenario = ScenarioReader.read(
                Map.of("agents", made.agents(), "tasks", made.tasks().toList()));
        return new Trial(scenario, Contenders.of(scenario, Map.of(), new FarmChanges(scenario)), List.of(), false)
                .run(contender -> contender.run(finished -> {}))
                .recorded()
                .byTeam();
    }

    private static ZonedDateTime wall(double time) {
        return Instant.ofEpochSecond((long) time).atZone(ZoneOffset.UTC);
    }

    /** The Pipeline is deleted and made anew every day or so. Its last build still runs. */
    private void drawBuilds(String team, SplittableRandom random) {
        for (int build = 0; build < BUILDS; build++) {
            double time = 3.0 * DAY * build / BUILDS + random.nextInt(1000);
            String freestyle = team + "/free@" + build;
            drawTask(freestyle, freestyle, time, random);
            String pipeline = team + "/app#" + (1 + build % 17);
            for (int block = 0, blocks = 1 + random.nextInt(3); block < blocks; block++) {
                time = drawTask(pipeline + "/" + block, pipeline, time, random) + random.nextInt(500);
            }
            if (build == BUILDS - 1) {
                underWay.add(pipeline);
            }
        }
    }

    /** Returns its end. */
    private double drawTask(String id, String build, double ready, SplittableRandom random) {
        boolean never = random.nextInt(8) == 0;
        boolean unknown = !never && id.equals(build) && random.nextInt(5) == 0;
        double blocked = !unknown && random.nextInt(4) == 0 ? random.nextInt(600) : 0;
        double submitted = ready + blocked;
        double started = submitted + (unknown ? 0 : 2 + random.nextInt(4000));
        double ended = started + (never ? 0 : 1 + random.nextInt(6000));
        Outcome outcome = never
                ? Outcome.ABORTED
                : List.of(Outcome.DONE, Outcome.DONE, Outcome.FAILED, Outcome.ABORTED)
                        .get(random.nextInt(4));
        String agent = never ? "" : random.nextInt(10) == 0 ? "unknown" : "a";
        RunBuilder run = new RunBuilder(id, record.size())
                .on(agent)
                .blocked(blocked)
                .waitUnknown(unknown)
                .neverStarted(never);
        if (!never && !unknown && random.nextInt(6) == 0) {
            record.add(run.outcome(Outcome.PREEMPTED).at(submitted, submitted + 1, started));
        }
        record.add(run.outcome(outcome).at(submitted, started, ended));
        return ended;
    }
}
