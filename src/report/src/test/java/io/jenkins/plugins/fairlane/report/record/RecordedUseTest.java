package io.jenkins.plugins.fairlane.report.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.engine.snapshot.Machine;
import io.jenkins.plugins.fairlane.report.record.Reconstruction.Recording;
import io.jenkins.plugins.fairlane.report.trial.Contender;
import io.jenkins.plugins.fairlane.report.trial.Contenders;
import io.jenkins.plugins.fairlane.report.trial.FarmChanges;
import io.jenkins.plugins.fairlane.report.trial.Results;
import io.jenkins.plugins.fairlane.report.trial.Role;
import io.jenkins.plugins.fairlane.report.trial.Trial;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Measured runs, replayed under what scheduled them, come out as they really did. */
class RecordedUseTest {
    private static final Size SIZE = new Size(4, 8000);

    private final List<RecordedAgent> agents = new ArrayList<>();
    private final List<RecordedRun> runs = new ArrayList<>();

    @Test
    void shouldNeitherSlowNorKillRunsThatReallyRanSideBySideOnOneMachine() {
        agent(0, "a", 1, "shared");
        agent(0, "b", 1, "shared");
        runs.add(run("long#1").label("a").using(3, 6000).at(0, 0, 100));
        runs.add(run("short#1").label("b").on("b").using(3, 5000).at(20, 20, 80));

        Scenario scenario = scenario("observe");

        assertThat(scenario.tasks())
                .extracting(ScenarioTask::duration, ScenarioTask::used)
                .containsExactly(tuple(80.0, new Size(3, 6000)), tuple(40.0, new Size(3, 5000)));
        assertThat(today(scenario))
                .extracting(run -> Math.round(run.end()), Run::outcome)
                .containsExactly(tuple(100L, Outcome.DONE), tuple(80L, Outcome.DONE));
        assertThat(reconstruct().notes()).anyMatch(note -> note.contains("peaks of memory add up"));
    }

    @Test
    void shouldLetGuardGoByTheTruePeaksOfRunsThatNeverMet() {
        agent(0, "a", 2, "one");
        runs.add(run("long#1").using(1, 6000).at(0, 0, 100));
        runs.add(run("short#1").using(1, 5000).at(20, 20, 80));

        assertThat(results(scenario("observe")).replayed())
                .extracting(
                        row -> row.overall().waits().max(), row -> row.overall().killed())
                .containsExactly(tuple(80.0, 0), tuple(0.0, 0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "b"})
    void shouldKeepApartUnderStockWhatReallyRanApart(String first) {
        agent(0, "a", 2, "one");
        agent(0, "b", 2, "two");
        runs.add(run("big#1").on(first).using(1, 6000).at(0, 0, 100));
        runs.add(run("big#2").on("a".equals(first) ? "b" : "a").using(1, 6000).at(10, 10, 110));

        assertThat(today(scenario("observe"))).extracting(Run::outcome).containsOnly(Outcome.DONE);
    }

    @Test
    void shouldGiveACopyOfAnAgentAMachineOfItsOwn() {
        agent(0, "a", 1, "one");
        runs.add(run("x#1").using(4, 6000).at(0, 0, 100));
        runs.add(run("y#1").using(4, 6000).at(0, 100, 200));

        assertThat(today(new FarmChanges(scenario("enforce"))
                        .addAgents(1, "", null)
                        .scenario()))
                .extracting(Run::end)
                .containsExactly(100.0, 100.0);
    }

    @Test
    void shouldLetBuildsTakeTurnsFromTheStartThatReallyDid() {
        agent(0, "a", 8, "one");
        IntStream.range(0, 3)
                .forEach(at -> runs.add(run("big" + at + "#1").using(1, 5000).at(0, 100 * at, 100 * at + 100)));

        assertThat(today(scenario("enforce")))
                .extracting(Run::start, Run::outcome)
                .containsExactly(tuple(0.0, Outcome.DONE), tuple(100.0, Outcome.DONE), tuple(200.0, Outcome.DONE));
    }

    @Test
    void shouldLeaveToTheReplayOnlyAKillThatNeighboursCaused() {
        agent(0, "a", 2, "one");
        runs.add(run("big#1").using(1, 6000).at(0, 0, 100));
        runs.add(run("other#1").using(1, 4000).at(200, 200, 300));
        runs.add(run("big#2").using(1, 3500).outcome(Outcome.KILLED).at(210, 210, 220));
        runs.add(run("leak#1").using(1, 7900).outcome(Outcome.KILLED).at(1000, 1000, 1050));

        Scenario scenario = scenario("observe");
        Results results = results(scenario);

        assertThat(scenario.tasks().subList(2, 4))
                .extracting(ScenarioTask::duration, task -> task.used().memoryMb(), ScenarioTask::outcome)
                .containsExactly(tuple(100.0, 6000, Outcome.DONE), tuple(50.0, 7900, Outcome.KILLED));
        assertThat(results.rows())
                .extracting(
                        row -> row.role(),
                        row -> row.overall().killed(),
                        row -> row.overall().timeToResult().count())
                .containsExactly(tuple(Role.RECORDED, 2, 4), tuple(Role.CHANGE, 1, 4), tuple(Role.STOCK, 2, 4));
    }

    @Test
    void shouldGiveARunWithoutFiguresThoseOfItsBlockAndElseNone() {
        agents.add(new RecordedAgent(0, "a", List.of(), 1, null, null, false, true, null, null));
        agents.add(new RecordedAgent(0, "windows", List.of(), 1, null, null, false, true, null, null));
        agent(150, "a", 1, "one");
        agents.add(new RecordedAgent(900, "a", List.of(), 1, null, null, false, false, null, null));
        runs.add(run("app#1").at(0, 0, 100));
        runs.add(run("app#2").using(1, 1000).at(200, 200, 300));
        runs.add(run("app#3").using(2, 3000).at(300, 300, 400));
        runs.add(run("app#4").on("windows").at(400, 400, 500));
        runs.add(run("unseen#1").at(500, 500, 600));

        assertThat(reconstruct().tasks())
                .extracting(task -> task.get("usedCpus"), task -> task.get("usedMemoryMb"))
                .containsExactly(
                        tuple(1.5, 2000), tuple(1.0, 1000), tuple(2.0, 3000), tuple(null, null), tuple(null, null));
        assertThat(reconstruct().agents().get(0))
                .containsEntry("cpus", 4.0)
                .containsEntry("memoryMb", 8000)
                .doesNotContainKeys("changes", "overcommit");
        assertThat(reconstruct().agents().get(1)).doesNotContainKeys("cpus", "memoryMb", "machine");
    }

    @Test
    void shouldPreferAStatedSizeAndCarryAPodsRequests() {
        Machine machine = new Machine("one", SIZE);
        agents.add(new RecordedAgent(0, "a", List.of(), 1, null, null, false, true, null, machine));
        agents.add(new RecordedAgent(50, "a", List.of(), 1, null, null, false, true, new Size(2, 3000), machine));
        runs.add(run("app#1").options(Map.of("cpus", 1)).requesting(2.1, 4352).at(0, 0, 100));

        Scenario scenario = scenario("enforce");

        assertThat(scenario.agents().get(0).agent().machine()).isEqualTo(machine);
        assertThat(scenario.agents().get(0).atTheEnd())
                .extracting(agent -> agent.size(), agent -> agent.machine())
                .containsExactly(new Size(2, 3000), null);
        assertThat(Size.of(scenario.tasks().get(0).options().values())).isEqualTo(new Size(2.1, 4352));
    }

    /** Starts come a little later than in a replay, and peaks add up to about twice the agents' memory. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void shouldComeCloseToABusyFarmOnWhichNothingWasKilled(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        IntStream.range(0, 3).forEach(number -> agent(0, "a" + number, 4, "machine" + number));
        double[] free = new double[12];
        double now = 0;
        for (int build = 0; build < 2000; build++) {
            now += random.nextExponential() * 30;
            double submitted = now;
            int executor = IntStream.range(0, free.length)
                    .boxed()
                    .min(Comparator.comparingDouble(at -> free[at]))
                    .orElseThrow();
            int job = random.nextInt(10);
            double started = Math.max(submitted, free[executor]) + random.nextDouble(2);
            free[executor] = started + (60 + 50 * job) * random.nextDouble(0.8, 1.2);
            runs.add(run("job" + job + "#" + build)
                    .on("a" + executor % 3)
                    .using(0.3 + 0.15 * job, 500 + 400 * job + random.nextInt(500))
                    .at(submitted, started, free[executor]));
        }

        Results results = results(scenario("observe"));

        double real = results.recorded().overall().timeToResult().mean();
        assertThat(results.asIs().overall().timeToResult().mean()).isCloseTo(real, within(0.05 * real));
        assertThat(results.asIs().overall().killed()).isZero();
        assertThat(results.asIs().match().isGood()).isTrue();
    }

    private void agent(double time, String name, int executors, String machine) {
        agents.add(new RecordedAgent(
                time, name, List.of(), executors, null, null, false, true, null, new Machine(machine, SIZE)));
    }

    private RunBuilder run(String build) {
        return new RunBuilder(build + "/1", runs.size());
    }

    private Reconstruction reconstruct() {
        return new Reconstruction(
                new Recording(
                        agents,
                        List.of(),
                        runs,
                        List.of(),
                        Set.of(),
                        agents.stream().map(RecordedAgent::name).collect(Collectors.toSet())),
                PolicyReader.defaults().resources(),
                RecordedLimits.NONE);
    }

    private Scenario scenario(String mode) {
        Reconstruction made = reconstruct();
        return ScenarioReader.read(Map.of(
                "policy",
                Map.of("mode", mode),
                "agents",
                made.agents(),
                "tasks",
                made.tasks().toList()));
    }

    private static List<Run> today(Scenario scenario) {
        return Contender.of("today", Role.AS_IS, scenario).run(finished -> {}).runs();
    }

    private static Results results(Scenario scenario) {
        return new Trial(scenario, Contenders.of(scenario, Map.of(), new FarmChanges(scenario)), List.of(), false)
                .run(contender -> contender.run(finished -> {}));
    }
}
