package io.jenkins.plugins.fairlane.engine.pass;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Bench;
import io.jenkins.plugins.fairlane.engine.Tasks;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelMatch;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CachingPlannerTest {
    private final Policy policy = PolicyReader.read(Map.of("preemption", "priority", "preemptAfterSeconds", 60));
    private final Fleet fleet = fleet();
    private final Tasks tasks = new Tasks(policy);
    private final Task soft = tasks.next("soft", "", "", null, Map.of("priority", 5, "preemptible", true));
    private final Task urgent = tasks.next("urgent", "", "", null, Map.of("priority", 1));
    private final List<Running> running = List.of(new Running(soft, "a", 0));
    private final Memory memory = new Memory();
    private final CachingPlanner planner = new CachingPlanner();

    @Test
    void shouldKeepItsPlanUntilAWaitingPeriodRunsOut() {
        Plan first = planner.plan(at(0), memory);

        assertThat(planner.plan(at(59), memory)).isSameAs(first);
        assertThat(planner.plan(at(60), memory).preemptions()).hasSize(1);
    }

    @Test
    void shouldPlanAgainAfterAnyChange() {
        List<Task> waiting = List.of(urgent);
        List<Running> unstoppable = List.of(new Running(soft, "a", 0, false, false));
        for (Snapshot changed : List.of(
                at(9),
                at(10).withRefusals(Map.of(urgent.id(), Set.of("a"))),
                Bench.snapshotOf(10, Phase.QUIETING_DOWN, fleet, Set.of(), Map.of(), running, waiting, Map.of()),
                Bench.snapshotOf(10, Phase.NORMAL, fleet(), Set.of(), Map.of(), running, waiting, Map.of()),
                Bench.snapshotOf(10, Phase.NORMAL, fleet, Set.of("a"), Map.of(), running, waiting, Map.of()),
                Bench.snapshotOf(10, Phase.NORMAL, fleet, Set.of(), Map.of(), unstoppable, waiting, Map.of()),
                Bench.snapshotOf(10, Phase.NORMAL, fleet, Set.of(), Map.of(), running, List.of(), Map.of()))) {
            planner.forget();
            Plan before = planner.plan(at(10), memory);

            assertThat(planner.plan(changed, memory)).as("%s", changed).isNotSameAs(before);
        }
    }

    @Test
    void shouldPlanAgainWhenToldThatTheMemoryHasChanged() {
        Plan before = planner.plan(at(0), memory);

        planner.forget();

        assertThat(planner.plan(at(0), memory)).isNotSameAs(before);
    }

    private Snapshot at(double now) {
        return Bench.snapshotOf(
                now, Phase.NORMAL, fleet, Set.of(), Map.of(), new ArrayList<>(running), List.of(urgent), Map.of());
    }

    private Fleet fleet() {
        return Bench.fleetOf(
                policy,
                List.of(new Agent("a", Set.of("a"), 1, null, false)),
                Map.of("", new LabelMatch(List.of("a"), List.of())));
    }
}
