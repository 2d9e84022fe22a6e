package io.jenkins.plugins.fairlane.report.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.replay.Replay;
import io.jenkins.plugins.fairlane.engine.replay.ReplayInput;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.report.record.Reconstruction.Recording;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReconstructionTest {
    private final List<RecordedAgent> agents = new ArrayList<>();
    private final List<RecordedRun> runs = new ArrayList<>();

    @Test
    void shouldCarryADelayThroughABuildButNotAcrossItsBranches() {
        agent(0, "a", 2, true);
        ran("left", "app#1", "1:2", null, "a", 0, 0, 10);
        ran("right", "app#1", "1:3", null, "a", 0, 0, 100);
        ran("left again", "app#1", "1:2", null, "a", 105, 105, 120);
        ran("joined", "app#1", null, null, "a", 122, 122, 130);

        assertThat(tasks())
                .extracting(task -> task.getOrDefault("after", List.of()))
                .containsExactly(List.of(), List.of(), List.of("left"), List.of("left again", "right"));
        assertThat(starts(2)).isEqualTo(Map.of("left", 0.0, "right", 0.0, "left again", 105.0, "joined", 122.0));
        assertThat(starts(1)).isEqualTo(Map.of("left", 0.0, "right", 10.0, "left again", 110.0, "joined", 127.0));
    }

    @Test
    void shouldShortenABlockWhoseNestedTaskNoLongerWaits() {
        agent(0, "a", 2, true);
        ran("outer", "app#1", null, null, "a", 0, 0, 130);
        ran("inner", "app#1", null, "outer", "a", 10, 100, 110);
        ran("next", "app#1", null, null, "a", 130, 130, 140);

        assertThat(starts(2)).isEqualTo(Map.of("outer", 0.0, "inner", 10.0, "next", 40.0));
    }

    @Test
    void shouldCorrectDurationsForTheSpeedOfTheirAgent() {
        agent(0, "fast", 1, true);
        agent(0, "slow", 1, true);
        ran("app on fast", "app#1", null, null, "fast", 0, 0, 100);
        ran("app on slow", "app#2", null, null, "slow", 0, 0, 300);
        ran("app on fast again", "app#3", null, null, "fast", 0, 0, 101);
        ran("app on slow again", "app#4", null, null, "slow", 0, 0, 298);
        ran("long job on fast", "long#1", null, null, "fast", 100, 100, 1100);

        Reconstruction scenario = reconstruct(List.of());
        List<Double> speeds = scenario.agents().stream()
                .map(agent -> (Double) agent.get("speed"))
                .toList();
        List<Double> durations =
                scenario.tasks().map(task -> (Double) task.get("duration")).toList();

        assertThat(speeds.get(0) / speeds.get(1)).isCloseTo(3, within(0.1));
        assertThat(durations.get(0) / durations.get(1)).isCloseTo(1, within(0.03));
    }

    @Test
    void shouldTakeAnAgentOfflineOnlyOnceItsTasksHadEndedAndLeaveOutOneShotAgents() {
        agent(0, "a", 1, true);
        agent(20, "late", 1, true);
        agent(50, "a", 1, false);
        agent(200, "a", 1, true);
        ran("drains", "app#1", null, null, "a", 0, 0, 80);
        ran("waits", "app#2", null, null, "a", 90, 200, 210);
        ran("in a cloud", "app#3", null, null, "pod-17", 0, 5, 10);

        assertThat(reconstruct(List.of()).agents())
                .extracting(agent -> agent.get("offline"))
                .containsExactly(List.of(List.of(80.0, 200.0)), List.of(List.of(0.0, 20.0)));
        assertThat(replayed()).extracting(run -> run.task().id()).containsExactly("drains", "waits");
    }

    @Test
    void shouldSendToACloudTheLabelsThatItServedAndNoOthers() {
        agents.add(new RecordedAgent(0, "a", List.of("linux", "mac"), 1, null, null, false, true, null, null));
        List<RecordedCloud> clouds = List.of(
                new RecordedCloud(0, "my k8s", List.of("linux"), 5, 0),
                new RecordedCloud(1, "my k8s", List.of(), 1, 30),
                new RecordedCloud(0, "unused", List.of(), null, 0));
        List<String> labels = List.of("generated-1", "linux", "linux", "", "mac");
        for (int at = 0; at < labels.size(); at++) {
            runs.add(run("t" + at)
                    .of("job#" + at)
                    .label(labels.get(at))
                    .on(at < 2 ? "cloud:my k8s" : "a")
                    .at(0, 50, 60));
        }
        Reconstruction record = reconstruct(clouds);
        Scenario scenario = ScenarioReader.read(Map.of(
                "agents",
                record.agents(),
                "clouds",
                record.clouds(),
                "tasks",
                record.tasks().toList()));
        Fleet fleet = ReplayInput.of(scenario).start().fleet();

        assertThat(scenario.clouds()).containsExactly(new Cloud("my k8s", Set.of("linux"), 1, 30, false, false));
        assertThat(scenario.tasks())
                .extracting(task -> fleet.agentsOf(task.label()).clouds().size())
                .containsExactly(1, 1, 1, 0, 0);
        assertThat(scenario.tasks())
                .extracting(task -> fleet.agentsOf(task.label()).hosts().size())
                .containsExactly(0, 1, 1, 1, 1);
    }

    @Test
    void shouldFindNoSpeedInMereScatterButASlowAgentAmongIt() {
        for (int seed = 0; seed < 20; seed++) {
            assertThat(speedsWithScatter(seed, 42, 1)).as("seed %d", seed).containsOnly(1.0);
            List<Double> speeds = speedsWithScatter(seed, 900, 2);
            assertThat(speeds.get(1) / speeds.get(0)).as("seed %d", seed).isBetween(1.5, 2.6);
        }
    }

    @Test
    void shouldKeepTheTasksOfADeletedJobBesideThoseOfItsNamesake() {
        agent(0, "a", 2, true);
        for (int at : List.of(0, 1000)) {
            ran("app#1/3", "app#1", null, null, "a", at, at, at + 100);
            ran("app#1/5", "app#1", null, "app#1/3", "a", at + 10, at + 10, at + 50);
        }

        assertThat(starts(2))
                .isEqualTo(Map.of("app#1/3", 0.0, "app#1/5", 10.0, "app#1/3 (2)", 1000.0, "app#1/5 (2)", 1010.0));
    }

    @Test
    void shouldInventNoOutageForTheTimeBeforeTheRecordBegan() {
        agent(500, "a", 1, true);
        ran("queued before the upload", "app#1", null, null, "a", 0, 20, 600);

        assertThat(reconstruct(List.of()).agents().get(0)).doesNotContainKey("offline");
    }

    @Test
    void shouldReplayEachTaskOnTheFarmAsItWasThen() {
        agents.add(new RecordedAgent(0, "a", List.of("old"), 1, 5, null, false, true, null, null));
        agents.add(new RecordedAgent(500, "a", List.of(), 8, null, null, false, true, null, null));
        agents.add(new RecordedAgent(650, "a", List.of(), 1, null, null, false, true, null, null));
        for (int task = 0; task < 5; task++) {
            int submitted = List.of(0, 0, 600, 600, 660).get(task);
            int started = List.of(0, 100, 600, 600, 700).get(task);
            runs.add(run("t" + task)
                    .job("job")
                    .label(task < 2 ? "old" : "")
                    .options(Map.of("load", task < 2 ? 1 : 9))
                    .at(submitted, started, started + 100));
        }

        assertThat(replayed()).extracting(Run::start).containsExactly(0.0, 100.0, 600.0, 600.0, 700.0);
    }

    @Test
    void shouldNeverBringADeletedAgentBackAndSayWhatRanOnUnknownOnes() {
        agent(0, "a", 1, true);
        agent(0, "deleted", 1, true);
        agent(50, "deleted", 1, false);
        ran("first", "other#1", null, null, "deleted", 0, 0, 40);
        for (int task = 2; task < 5; task++) {
            ran("t" + task, "app#" + task, null, null, "a", 60, 60, 160);
        }
        ran("elsewhere", "app#9", null, null, "unknown", 0, 0, 1);

        assertThat(replayed()).extracting(Run::start).containsExactly(0.0, 60.0, 160.0, 260.0);
        assertThat(tasks())
                .filteredOn(task -> !((Map<?, ?>) task.get("recorded")).containsKey("agent"))
                .extracting(task -> task.get("id"))
                .containsExactly("elsewhere");
    }

    @Test
    void shouldKeepAnAgentOnlineInThePastThatWasOnlyConnectingWhenTheRecordBegan() {
        agent(500, "a", 1, false);
        agent(510, "a", 1, true);
        ran("last week", "app#1", null, null, "a", 0, 0, 100);

        assertThat(reconstruct(List.of()).agents().get(0)).containsEntry("offline", List.of(List.of(500.0, 510.0)));
    }

    @Test
    void shouldLeaveBlockingToTheReplayOnlyWhereALimitExplainsIt() {
        agent(0, "a", 4, true);
        ran("first", "sim#1", null, null, "a", 0, 0, 100);
        runs.add(run("by rule").job("sim").blocked(90).at(100, 100, 200));
        runs.add(run("by step").job("lab").blocked(180).throttled("Licences").at(200, 200, 300));
        runs.add(run("by another plugin").job("web").blocked(20).at(50, 50, 60));
        Policy limits = PolicyReader.read(Map.of(
                "resources", List.of(Map.of("name", "licence", "total", 1)),
                "rules", List.of(Map.of("jobs", "sim", "resources", "licence"))));

        assertThat(reconstruct(List.of(), new RecordedLimits(limits, Map.of("Licences", "licence"), "lab"::equals))
                        .tasks())
                .map(task -> tuple(task.get("id"), task.get("submit"), task.get("blocked"), task.get("limits")))
                .containsExactly(
                        tuple("first", 0.0, null, null),
                        tuple("by another plugin", 50.0, 20.0, null),
                        tuple("by rule", 10.0, null, null),
                        tuple("by step", 20.0, null, Map.of("resources", Map.of("licence", 1), "maxBuilds", 1)));
    }

    @Test
    void shouldGiveATaskThatNeverStartedItsWaitAndItsUsualDurationButNotLetItStretchTheScenario() {
        agent(0, "a", 1, true);
        ran("ran", "app#1", null, null, "a", 9000, 9000, 9100);
        runs.add(run("stuck").job("app").neverStarted(true).at(0, 9050, 9050));

        assertThat(tasks().get(0))
                .containsEntry("submit", 0.0)
                .containsEntry("blocked", 9000.0)
                .containsEntry("cancelAfter", 50.0)
                .containsEntry("duration", 100.0)
                .containsEntry("recorded", Map.of("submit", 0.0, "end", 50.0));
    }

    private RunBuilder run(String id) {
        return new RunBuilder(id, runs.size());
    }

    private List<Run> replayed() {
        Scenario scenario =
                ScenarioReader.read(Map.of("agents", reconstruct(List.of()).agents(), "tasks", tasks()));
        return new Replay(ReplayInput.of(scenario), Pass::plan).run().runs();
    }

    /** Of three agents, on which durations vary tenfold and the first takes so many times as long. */
    private List<Double> speedsWithScatter(int seed, int tasks, double slowness) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        agents.clear();
        runs.clear();
        IntStream.range(0, 3).forEach(number -> agent(0, "a" + number, 1, true));
        for (int task = 0; task < tasks; task++) {
            double seconds = 10 * Math.pow(10, random.nextDouble()) * (task % 3 == 0 ? slowness : 1);
            ran("t" + task, "job" + random.nextInt(4) + "#" + task, null, null, "a" + task % 3, 0, 0, seconds);
        }
        return reconstruct(List.of()).agents().stream()
                .map(agent -> (Double) agent.get("speed"))
                .toList();
    }

    private void agent(double time, String name, int executors, boolean online) {
        agents.add(new RecordedAgent(time, name, List.of(), executors, null, null, false, online, null, null));
    }

    private void ran(
            String id,
            String build,
            String branch,
            String parent,
            String agent,
            double submitted,
            double started,
            double ended) {
        runs.add(run(id).of(build).inside(branch, parent).on(agent).at(submitted, started, ended));
    }

    private List<Map<String, Object>> tasks() {
        return reconstruct(List.of()).tasks().toList();
    }

    private Map<String, Double> starts(int executors) {
        Scenario scenario = ScenarioReader.read(
                Map.of("agents", List.of(Map.of("name", "a", "executors", executors)), "tasks", tasks()));
        return new Replay(ReplayInput.of(scenario), Pass::plan)
                .run().runs().stream()
                        .collect(Collectors.toMap(run -> run.task().id(), Run::start));
    }

    private Reconstruction reconstruct(List<RecordedCloud> clouds) {
        return reconstruct(clouds, RecordedLimits.NONE);
    }

    private Reconstruction reconstruct(List<RecordedCloud> clouds, RecordedLimits limits) {
        Set<String> existing = agents.stream()
                .map(RecordedAgent::name)
                .filter(name -> !"deleted".equals(name))
                .collect(Collectors.toSet());
        return new Reconstruction(
                new Recording(agents, clouds, runs, List.of(), Set.of(), existing),
                PolicyReader.defaults().resources(),
                limits);
    }
}
