package io.jenkins.plugins.fairlane.engine.replay;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PartitionsTest {
    @Test
    void shouldPlanEachPartitionAsTheWholeFarmsPassDoes() {
        AtomicInteger compared = new AtomicInteger();
        for (int seed = 0; seed < 10; seed++) {
            new Replay(ReplayInput.of(scenario(seed, Map.of(), Map.of())), (whole, memory) -> {
                        Plan plan = Pass.plan(whole, memory);
                        List<String> inParts = whole.labelsWaitedFor().stream()
                                .flatMap(label -> decisions(Pass.plan(partOf(whole, label), memory)).stream())
                                .toList();
                        assertThat(inParts).containsExactlyInAnyOrderElementsOf(decisions(plan));
                        compared.addAndGet(inParts.size());
                        return plan;
                    })
                    .run();
        }
        assertThat(compared).hasValueGreaterThan(1000);
    }

    @Test
    void shouldRunEveryTaskOnceAndKeepTheReasonOfOneThatCannotStart() {
        Schedule schedule = Replay.byPartition(ReplayInput.of(scenario(1, Map.of(), Map.of())), Pass::plan)
                .run();

        assertThat(schedule.runs()).map(run -> run.task().id()).hasSize(120).doesNotHaveDuplicates();
        assertThat(schedule.runs()).map(Run::start).isSorted();
        assertThat(schedule.unstarted())
                .singleElement()
                .extracting(Schedule.Unstarted::reason)
                .asString()
                .contains("no agent");
    }

    @Test
    void shouldKeepTheFarmWholeWhereAnythingReachesAcross() {
        assertThat(partitions(Map.of(), Map.of())).isEqualTo(4);
        assertThat(partitions(Map.of(), Map.of("label", "l0 || l1"))).isEqualTo(2);
        assertThat(List.of(
                        partitions(Map.of("preemption", "always"), Map.of()),
                        partitions(Map.of("upperBound", "10%"), Map.of()),
                        partitions(Map.of("machineMethod", "roundrobin"), Map.of()),
                        partitions(Map.of(), Map.of("maxAgents", 5)),
                        partitions(Map.of(), Map.of("parent", "t0")),
                        partitions(Map.of(), Map.of("build", "t0"))))
                .containsOnly(1);
    }

    private static int partitions(Map<String, Object> policy, Map<String, Object> odd) {
        return new Partitions(ReplayInput.of(scenario(1, policy, odd)), true)
                .all()
                .size();
    }

    private static Snapshot partOf(Snapshot whole, String label) {
        return new Snapshot(
                whole.now(),
                whole.phase(),
                whole.fleet(),
                whole.offline(),
                whole.cpu(),
                whole.running().stream()
                        .filter(run -> label.equals(run.task().label()))
                        .toList(),
                whole.waiting().stream()
                        .filter(task -> label.equals(task.label()))
                        .toList(),
                whole.refusals());
    }

    private static List<String> decisions(Plan plan) {
        return Stream.of(
                        plan.starts().stream()
                                .map(start -> start.task().id() + " on "
                                        + start.host().name()),
                        plan.backfill().reservations().stream()
                                .map(one -> one.task().id() + one.agents() + one.time()),
                        plan.backfill().holders().stream())
                .flatMap(some -> some)
                .toList();
    }

    /** @param odd further keys for a task whose label has no agents */
    private static Scenario scenario(int seed, Map<String, Object> settings, Map<String, Object> odd) {
        Random random = new Random(seed);
        List<Object> agents = new ArrayList<>();
        for (int i = 0; i < 9; i++) {
            agents.add(Map.of("name", "a" + i, "labels", "l" + i % 3, "executors", 4, "maxLoad", 10));
        }
        List<Object> tasks = new ArrayList<>();
        Map<String, Object> unfit = new HashMap<>(Map.of("id", "unfit", "duration", 1, "label", "nowhere"));
        unfit.putAll(odd);
        tasks.add(unfit);
        for (int i = 0; i < 120; i++) {
            tasks.add(Map.of(
                    "id", "t" + i,
                    "job", "team" + random.nextInt(3) + "/job" + random.nextInt(3),
                    "label", "l" + random.nextInt(3),
                    "submit", random.nextInt(200),
                    "duration", 10 + random.nextInt(200),
                    "priority", 1 + random.nextInt(3),
                    "load", List.of(1, 3, 6, 10).get(random.nextInt(4))));
        }
        Map<String, Object> policy =
                new HashMap<>(Map.of("upperBound", 2, "halfLifeSeconds", 50, "agingSeconds", seed % 2 * 70));
        policy.putAll(settings);
        return ScenarioReader.read(Map.of("policy", policy, "agents", agents, "tasks", tasks));
    }
}
