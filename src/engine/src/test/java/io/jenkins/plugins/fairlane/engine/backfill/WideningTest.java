package io.jenkins.plugins.fairlane.engine.backfill;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Bench;
import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.replay.Replay;
import io.jenkins.plugins.fairlane.engine.replay.ReplayInput;
import io.jenkins.plugins.fairlane.engine.replay.TaskScript;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WideningTest {
    private static final int AGENTS = 100;

    /** Every agent runs a task that should have ended at once, and five tasks need a whole agent. */
    @Test
    void shouldHoldATenthOfTheAgentsAndThenOneMoreEachHalfLife() {
        List<Map<String, Object>> agents = new ArrayList<>();
        List<Map<String, Object>> tasks = new ArrayList<>();
        for (int at = 0; at < AGENTS; at++) {
            agents.add(Map.of("name", "a" + at, "labels", "all", "executors", 2, "maxLoad", 2));
            tasks.add(Map.of("id", "overrun" + at, "label", "a" + at, "duration", 100_000, "estimate", 1));
        }
        IntStream.range(0, 5)
                .forEach(at ->
                        tasks.add(Map.of("id", "heavy" + at, "label", "all", "load", 2, "duration", 1, "submit", 1)));
        Replay replay =
                new Replay(ReplayInput.of(ScenarioReader.read(Map.of("agents", agents, "tasks", tasks))), Pass::plan);
        ReplayInput input = ReplayInput.of(ScenarioReader.read(Map.of("agents", agents, "tasks", tasks)));
        List<Running> running = replay.runWhile(ended -> ended == 0).runs().stream()
                .limit(AGENTS)
                .map(run -> new Running(run.task(), run.agent(), 0))
                .toList();
        List<Task> heavy =
                input.scripts().stream().skip(AGENTS).map(TaskScript::task).toList();

        Map<Integer, Integer> heldByHalfLife = new TreeMap<>();
        for (int halfLives : List.of(-1, 0, 5, 30)) {
            double now = halfLives < 0 ? 1 : 2 + 600 * halfLives;
            Plan plan = Pass.plan(
                    Bench.snapshotOf(
                            now, Phase.NORMAL, input.start().fleet(), Set.of(), Map.of(), running, heavy, Map.of()),
                    input.memory());
            input.memory().adopt(plan);
            heldByHalfLife.put(
                    halfLives,
                    plan.backfill().reservations().stream()
                            .mapToInt(reservation -> reservation.agents().size())
                            .sum());
        }
        assertThat(heldByHalfLife).isEqualTo(Map.of(-1, 5, 0, 10, 5, 19, 30, 44));
    }
}
