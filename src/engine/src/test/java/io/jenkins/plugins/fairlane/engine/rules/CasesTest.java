package io.jenkins.plugins.fairlane.engine.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.pass.Planner;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.replay.Replay;
import io.jenkins.plugins.fairlane.engine.replay.ReplayInput;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Replays the worked examples under {@code cases/}, each under the eye of the {@link Observer}. */
class CasesTest {
    private static final double TOLERANCE = 0.01;

    static List<Named<Case>> cases() throws IOException {
        List<Named<Case>> cases = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Path.of("src/test/resources/cases"))) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                try (MappingIterator<Case> entries =
                        new YAMLMapper().readerFor(Case.class).readValues(file.toFile())) {
                    entries.forEachRemaining(one -> cases.add(Named.of(file.getFileName() + ": " + one.about(), one)));
                }
            }
        }
        return cases;
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void shouldScheduleAsTheCaseSays(Case example) {
        Map<String, Object> expect = new HashMap<>(example.expect());
        if (expect.get("error") instanceof String message) {
            assertThatThrownBy(() -> ReplayInput.of(ScenarioReader.read(example.scenario())))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining(message);
            return;
        }
        Scenario scenario = ScenarioReader.read(example.scenario());
        Findings findings = new Findings();

        Planner planner = new SlowCleanUp(
                isKnownToObserver(scenario) ? new Observer(Pass::plan, scenario, findings) : Pass::plan,
                example.cleanUpSeconds());

        Schedule schedule = new Replay(ReplayInput.of(scenario), planner).run();

        requireSame(
                expect.remove("preempted"),
                schedule.runs().stream()
                        .filter(run -> run.outcome() == Outcome.PREEMPTED)
                        .map(Run::task));
        requireSame(
                expect.remove("killed"),
                schedule.runs().stream()
                        .filter(run -> run.outcome() == Outcome.KILLED)
                        .map(Run::task));
        requireSame(expect.remove("unstarted"), schedule.unstarted().stream().map(Schedule.Unstarted::task));
        expect.forEach((kind, entries) ->
                ((Map<?, ?>) entries).forEach((key, wanted) -> check(kind, key.toString(), wanted, schedule)));
        assertThat(findings.violations()).isEmpty();
    }

    /** Its own account of the farm has neither clouds, nor sizes, nor what {@link LimitsTest} watches. */
    private static boolean isKnownToObserver(Scenario scenario) {
        Policy policy = scenario.policy();
        return scenario.clouds().isEmpty()
                && ReplayInput.of(scenario).start().fleet().hosts().stream().noneMatch(Host::isSized)
                && policy.resources().totals().isEmpty()
                && policy.bookings().isEmpty()
                && policy.pools().stream().allMatch(pool -> pool.keepIdle() == 0 && pool.lendTo() == null)
                && policy.rules().stream().allMatch(rule -> rule.perValue() == null)
                && scenario.tasks().stream()
                        .map(ScenarioTask::options)
                        .allMatch(options -> options.values().find(Options.MAX_BUILDS) == null
                                && options.values().find(Options.PREFER) == null);
    }

    private static void requireSame(@Nullable Object wanted, Stream<Task> tasks) {
        assertThat(tasks.<Object>map(Task::id))
                .containsExactlyInAnyOrderElementsOf(wanted == null ? List.of() : (List<?>) wanted);
    }

    private static void check(String kind, String key, Object wanted, Schedule schedule) {
        String what = kind + " " + key;
        double number = wanted instanceof Number given ? given.doubleValue() : Double.NaN;
        switch (kind) {
            case "start" -> assertThat(lastRun(key, schedule).start()).as(what).isCloseTo(number, within(TOLERANCE));
            case "end" -> assertThat(lastRun(key, schedule).end()).as(what).isCloseTo(number, within(TOLERANCE));
            case "startsBy" ->
                assertThat(lastRun(key, schedule).start()).as(what).isLessThan(number + TOLERANCE);
            case "agent" -> assertThat(lastRun(key, schedule).agent()).as(what).isEqualTo(wanted);
            case "atMostRunsOn" -> assertThat(runsOn(key, schedule)).as(what).hasSizeLessThanOrEqualTo((int) number);
            case "atLeastRunsOn" ->
                assertThat(runsOn(key, schedule)).as(what).hasSizeGreaterThanOrEqualTo((int) number);
            case "reasonMentions" ->
                assertThat(schedule.unstarted())
                        .filteredOn(left -> left.task().id().equals(key))
                        .singleElement()
                        .satisfies(left -> assertThat(left.reason()).contains(wanted.toString()));
            case "runningAt" ->
                ((Map<?, ?>) wanted)
                        .forEach((prefix, count) -> assertThat(schedule.runs())
                                .filteredOn(run ->
                                        covers(run, key) && run.task().id().startsWith(prefix.toString()))
                                .as(what + " " + prefix)
                                .hasSize((Integer) count));
            case "loadsAt" -> assertThat(loads(key, schedule).toList()).as(what).isEqualTo(wanted);
            case "sortedLoadsAt" ->
                assertThat(loads(key, schedule).sorted().toList()).as(what).isEqualTo(wanted);
            default -> throw new IllegalArgumentException("unknown expectation " + kind);
        }
    }

    private static Run lastRun(String task, Schedule schedule) {
        return schedule.runs().stream()
                .filter(run -> run.task().id().equals(task))
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    private static List<Run> runsOn(String agent, Schedule schedule) {
        return schedule.runs().stream().filter(run -> run.agent().equals(agent)).toList();
    }

    private static Stream<Integer> loads(String time, Schedule schedule) {
        return schedule.fleet().hosts().stream()
                .map(host -> runsOn(host.name(), schedule).stream()
                        .filter(run -> covers(run, time))
                        .mapToInt(run -> run.task().load())
                        .sum());
    }

    private static boolean covers(Run run, String time) {
        return run.start() <= Double.parseDouble(time) && Double.parseDouble(time) < run.end();
    }

    /** @param cleanUpSeconds how long a victim keeps its executor */
    record Case(String about, double cleanUpSeconds, Map<String, Object> scenario, Map<String, Object> expect) {}
}
