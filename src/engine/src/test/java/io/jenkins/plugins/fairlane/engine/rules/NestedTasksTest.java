package io.jenkins.plugins.fairlane.engine.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Bench;
import io.jenkins.plugins.fairlane.engine.history.BlockHistory;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.pass.Planner;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.replay.Replay;
import io.jenkins.plugins.fairlane.engine.replay.ReplayInput;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelMatch;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Bursts of builds that nest, on random farms. For a longer search, set the system property {@code scenarios}. */
class NestedTasksTest {
    private static final int SCENARIOS = Integer.getInteger("scenarios", 300);
    private static final int BURST = 100_000;

    @Test
    void shouldEndEveryBuildOfABurstOnceItsJobHasRun() {
        int deadlockedWithoutHistory = 0;
        for (int seed = 0; seed < SCENARIOS; seed++) {
            List<String> labels = List.of("", "x", "y");

            assertThat(unstarted(seed, labels, labels, true, Pass::plan))
                    .as("seed %d", seed)
                    .isEmpty();
            Planner forgetful = (snapshot, memory) -> Pass.plan(snapshot, new Memory());
            deadlockedWithoutHistory +=
                    unstarted(seed, labels, labels, true, forgetful).isEmpty() ? 0 : 1;
        }
        assertThat(deadlockedWithoutHistory).isGreaterThan(SCENARIOS / 2);
    }

    @Test
    void shouldHoldNothingBackWhereNoDeadlockIsPossible() {
        Planner watched = (snapshot, memory) -> {
            Plan plan = Pass.plan(snapshot, memory);
            assertThat(plan.verdicts()).extracting(Verdict::reason).doesNotContain(Reason.MAY_DEADLOCK);
            return plan;
        };
        for (int seed = 0; seed < SCENARIOS; seed++) {
            assertThat(unstarted(seed, List.of("x"), List.of("y"), false, watched))
                    .isEmpty();
        }
    }

    @Test
    void shouldRememberNestingThroughARestartAndARenameUntilItHasStopped() {
        Bench bench = new Bench();
        Memory memory = new Memory();
        Task outer = bench.task("app", "", Map.of());
        Running run = new Running(outer, "a", 0);
        memory.jobs().nesting().learnFrom(bench.snapshot(0, Phase.NORMAL, List.of(run), bench.nestedIn(outer)));

        Memory restored = Memory.restore(memory.save());
        restored.jobs().rename("app", "moved");
        assertThat(restored.jobs().nesting().of(outer)).isEmpty();
        assertThat(restored.jobs().nesting().of(bench.task("moved", "", Map.of())))
                .hasSize(1);

        IntStream.range(0, BlockHistory.LATEST_KEPT).forEach(time -> memory.ended(run, null, Outcome.DONE, 1));
        assertThat(memory.jobs().nesting().of(outer)).hasSize(1);
        memory.ended(run, null, Outcome.DONE, 1);
        assertThat(memory.jobs().nesting().isEmpty()).isTrue();
    }

    @Test
    void shouldCountOnACloudThatWasNotKnownWhenTheNestingWas() {
        Bench bench = new Bench();
        Memory memory = new Memory();
        Task first = bench.task("app", "", Map.of());
        List<Running> running = List.of(new Running(first, "a", 0));
        memory.jobs().nesting().learnFrom(bench.snapshot(0, Phase.NORMAL, running, bench.nestedIn(first)));
        Snapshot without = bench.snapshot(1, Phase.NORMAL, running, bench.task("app", "", Map.of()));
        Fleet fleet = new Fleet(
                without.fleet().timetable(),
                without.fleet().hosts().stream().map(Host::agent).toList(),
                List.of(new Cloud("ec2", Set.of(), 5, 60, false, true)),
                Map.of("", new LabelMatch(List.of("a", "b"), List.of("ec2"))));
        Snapshot with =
                Bench.snapshotOf(1, Phase.NORMAL, fleet, Set.of(), Map.of(), running, without.waiting(), Map.of());

        assertThat(Pass.plan(without, memory).starts()).isEmpty();
        assertThat(Pass.plan(with, memory).starts()).hasSize(1);
    }

    /** Three jobs each run once alone, on a farm that one build always fits, and then many times at once. */
    private static List<String> unstarted(
            int seed, List<String> outer, List<String> inner, boolean deep, Planner planner) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Map<String, Object>> agents = new ArrayList<>();
        for (String label : List.of("x", "y")) {
            int first = random.nextInt(1, 4);
            agents.add(Map.of("name", label + 1, "labels", label, "executors", first));
            agents.add(Map.of("name", label + 2, "labels", label, "executors", 3 - first + random.nextInt(2)));
        }
        List<Map<String, Object>> tasks = new ArrayList<>();
        for (int job = 0; job < 3; job++) {
            List<String> levels = new ArrayList<>(List.of(outer.get(random.nextInt(outer.size()))));
            random.ints(deep ? random.nextInt(1, 3) : 1, 0, inner.size()).forEach(at -> levels.add(inner.get(at)));
            int branches = random.nextInt(1, 3);
            for (int build = 0; build < 6; build++) {
                String id = "job" + job + "#" + build;
                Map<String, Object> shared = Map.of(
                        "job",
                        "team" + job + "/job",
                        "build",
                        id,
                        "priority",
                        random.nextInt(2, 5),
                        "submit",
                        build == 0 ? job * BURST / 4 : BURST + random.nextInt(20));
                addBlock(tasks, shared, id, null, levels, build == 0 ? 1 : branches, random);
            }
        }
        Map<String, ?> policy =
                Map.of("backfill", List.of("reserve", "flexprio", "none").get(seed % 3));
        Scenario scenario = ScenarioReader.read(Map.of("policy", policy, "agents", agents, "tasks", tasks));
        return new Replay(ReplayInput.of(scenario), planner)
                .run().unstarted().stream()
                        .map(left -> left.task().id() + " " + left.reason())
                        .toList();
    }

    private static void addBlock(
            List<Map<String, Object>> tasks,
            Map<String, Object> shared,
            String id,
            @Nullable String parent,
            List<String> labels,
            int branches,
            SplittableRandom random) {
        Map<String, Object> task = new HashMap<>(shared);
        task.putAll(Map.of(
                "id", id, "block", "level" + labels.size(), "label", labels.get(0), "duration", random.nextInt(1, 50)));
        if (parent != null) {
            task.putAll(Map.of("parent", parent, "delay", random.nextInt(10)));
        }
        tasks.add(task);
        for (int branch = 0; labels.size() > 1 && branch < branches; branch++) {
            addBlock(tasks, shared, id + "/" + branch, id, labels.subList(1, labels.size()), branches, random);
        }
    }
}
