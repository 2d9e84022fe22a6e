package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Node;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.replay.Replay;
import io.jenkins.plugins.fairlane.engine.replay.ReplayInput;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.yaml.snakeyaml.Yaml;

/** What the simulator predicts is what Jenkins does. */
@ExtendWith(QuickPipelines.class)
class SimulatorParityTest extends FarmTest {
    private static final List<String> POLICIES = List.of(
            "{}",
            "{backfill: none}",
            "{backfill: flexprio, upperBound: 2, machineMethod: job_load}",
            "{backfill: flexprio, upperBound: 25%, machineMethod: roundrobin, placement: wide}",
            "{upperBound: 0, agingSeconds: 40}",
            "{teams: [{name: web, jobs: 'web/**', weight: 3}, {name: data, jobs: 'data/**', maxExecutors: 2}]}",
            "{buildOrder: oldest, pools: [{name: solo, labels: large, allocation: exclusive}]}",
            "{teams: [{name: data, jobs: 'data/**'}], pools: [{name: own, labels: large, owner: data}], preemption: always, preemptAfterSeconds: 10}",
            "{preemption: priority, preemptAfterSeconds: 10}",
            "{preemption: priority, preemptAfterSeconds: 20, maxPreemptions: 2, backfill: none}",
            "{resources: [{name: rig, total: 3}], rules: [{jobs: 'web/**', resources: 'rig: 3'}, {jobs: '**', resources: rig, maxBuilds: 1}], preemption: priority, preemptAfterSeconds: 20}",
            "{teams: [{name: ops, jobs: 'ops/**'}], pools: [{name: own, labels: large, owner: ops, keepIdle: 1}], rules: [{jobs: 'web/**', prefer: small, preferSeconds: 30}]}");

    @Test
    void shouldMakeTheSameStartsOnTheSameAgentsAfterEveryEvent() throws Exception {
        List<Run> allRuns = new ArrayList<>();
        for (int seed = 0; seed < POLICIES.size(); seed++) {
            String policy = POLICIES.get(seed);
            Scenario scenario = ScenarioReader.read(Map.of(
                    "policy",
                    new Yaml().<Object>load(policy),
                    "agents",
                    agents(),
                    "tasks",
                    tasks(new Random(seed), "s" + seed)));
            Schedule predicted = new Replay(ReplayInput.of(scenario), Pass::plan).run();
            assertThat(predicted.unstarted()).isEmpty();
            Map<Double, Map<String, String>> starts = new TreeMap<>();
            predicted
                    .runs()
                    .forEach(run -> starts.computeIfAbsent(run.start(), time -> new TreeMap<>())
                            .put(run.task().id(), run.agent()));
            allRuns.addAll(predicted.runs());

            farm.policy(policy);
            new LiveReplay(farm, scenario)
                    .run((time, real) -> assertThat(real)
                            .as("starts at %s under %s", time, policy)
                            .isEqualTo(Objects.requireNonNullElse(starts.remove(time), Map.of())));

            assertThat(starts)
                    .as("starts that Jenkins never made under " + policy)
                    .isEmpty();
            for (Node node : jenkins.getNodes()) {
                jenkins.removeNode(node);
            }
            Scheduler.get().restore(new Memory());
        }

        assertThat(allRuns).as("overtakes").anyMatch(run -> run.overtook() > 0);
        assertThat(allRuns).as("preemptions").anyMatch(run -> run.outcome() == Outcome.PREEMPTED);
        assertThat(allRuns).as("nested tasks").anyMatch(run -> run.task().parent() != null);
        assertThat(allRuns)
                .as("tasks that waited")
                .filteredOn(run -> run.start() > run.task().submitted())
                .hasSizeGreaterThan(allRuns.size() / 3);
    }

    private static List<Object> agents() {
        return List.of(
                Map.of("name", "one", "labels", "small", "executors", 2, "maxLoad", 6),
                Map.of("name", "two", "labels", "large", "executors", 3, "maxLoad", 10));
    }

    /** Six builds of three teams, which ask for more than the farm has. The first has a nested block. */
    private static List<Object> tasks(Random random, String prefix) {
        List<Object> tasks = new ArrayList<>();
        for (int build = 0; build < 6; build++) {
            String job = List.of("web/app", "data/etl", "ops/fix").get(random.nextInt(3));
            int width = build == 0 ? 1 : 1 + random.nextInt(3);
            int submit = 10 * (build + random.nextInt(2));
            int priority = 4 - build / 2 + random.nextInt(2);
            for (int branch = 0; branch < width; branch++) {
                int duration = 20 * (1 + random.nextInt(5));
                Map<String, Object> task = new HashMap<>(Map.of(
                        "id",
                        prefix + "-" + build + "-" + branch,
                        "job",
                        job,
                        "build",
                        job + "#" + build,
                        "block",
                        width == 1 ? "" : "b" + branch,
                        "submit",
                        submit,
                        "duration",
                        duration,
                        "priority",
                        priority,
                        "load",
                        List.of(1, 2, 2, 5, 8).get(random.nextInt(5)),
                        "preemptible",
                        build > 0 && random.nextInt(4) > 0));
                if (random.nextBoolean() && build > 0) {
                    task.put("estimate", duration + 10 * random.nextInt(3));
                }
                tasks.add(task);
                if (build == 0) {
                    tasks.add(new HashMap<>(Map.of(
                            "id",
                            prefix + "-nested",
                            "parent",
                            task.get("id"),
                            "job",
                            job,
                            "build",
                            task.get("build"),
                            "block",
                            "node/nested",
                            "duration",
                            50,
                            "priority",
                            priority,
                            "load",
                            2)));
                }
            }
        }
        return tasks;
    }
}
