package io.jenkins.plugins.fairlane.engine.pass;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Bench;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.AgentSample;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelMatch;
import io.jenkins.plugins.fairlane.engine.snapshot.Machine;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What only a real agent's samples show: memory that is no task's, and a size that is measured. */
class SamplesTest {
    private static final Machine MACHINE = new Machine("one", new Size(8, 10_000));

    private final Bench bench = new Bench();
    private final Memory memory = new Memory();
    private final CachingPlanner planner = new CachingPlanner();
    private final Task first = bench.task("first", "", Map.of());
    private Fleet fleet = fleet(Map.of(), Size.NONE);

    @Test
    void shouldCountMemoryThatIsNoTasksAndPlanAgainWhenItIsFreed() {
        learn(first, 1000);
        Task next = stating(4000);

        assertThat(plan(first, 1000, 4000, next).waits())
                .singleElement()
                .satisfies(
                        wait -> assertThat(wait.reason().wording())
                                .isEqualTo(
                                        "waits for memory: it books 4000 MB, more than is left on any agent that has an idle executor"));
        assertThat(plan(first, 1000, 4200, next).starts()).hasSize(1);
    }

    @Test
    void shouldNotCountAContainerTwiceThatItsTaskHasStated() {
        assertThat(plan(stating(6000), 20, 4000, stating(4000)).starts()).hasSize(1);
        assertThat(plan(stating(6000), 20, 3000, stating(4000)).starts())
                .as("once it takes more")
                .isEmpty();
    }

    @Test
    void shouldHoldUnknownWorkOnlyWhileTheAgentIsNearlyOutOfMemory() {
        learn(first, 8000);
        Task unknown = bench.task("unknown", "", Map.of());

        assertThat(plan(first, 100, 900, unknown).starts()).isEmpty();
        assertThat(plan(first, 8000, 1000, unknown).starts()).hasSize(1);
    }

    @Test
    void shouldBookWhatATaskUsesNowIfThatIsMore() {
        learn(first, 1000);

        assertThat(plan(first, 7000, 3000, stating(4000)).starts()).isEmpty();
    }

    @Test
    void shouldLetTheAgentsSizeWinOverItsPoolsAndThatOverTheMeasured() {
        Map<String, ?> pool =
                Map.of("pools", List.of(Map.of("name", "p", "labels", "a", "cpus", 2, "memoryMb", 20_000)));

        fleet = fleet(pool, new Size(1, 0));
        assertThat(fleet.host("a").size()).isEqualTo(new Size(1, 20_000));
        assertThat(plan(stating(9000), 9000, 1000, stating(11_000)).starts()).hasSize(1);

        fleet = fleet(pool, new Size(0, 2000));
        assertThat(plan(stating(1000), 1000, 3000, stating(1000)).starts())
                .as("the rest takes what is no task's")
                .hasSize(1);
        assertThat(plan(stating(1000), 1000, 3000, stating(1001)).starts()).isEmpty();
    }

    private static Fleet fleet(Map<String, ?> policy, Size stated) {
        return Bench.fleetOf(
                PolicyReader.read(policy),
                List.of(new Agent("a", Set.of("a"), 4, null, false).sized(stated, MACHINE)),
                Map.of("", new LabelMatch(List.of("a"), List.of())));
    }

    private Task stating(int memoryMb) {
        return bench.task("stated", "", Map.of("memoryMb", memoryMb));
    }

    private void learn(Task task, int memoryMb) {
        memory.measured(new Running(task, "a", 0), new Size(1, memoryMb), Outcome.DONE);
    }

    private Plan plan(Task running, int usedMb, int availableMb, Task waiting) {
        AgentSample sample = new AgentSample(10, Double.NaN, availableMb, Map.of(running.id(), new Size(1, usedMb)));
        return planner.plan(
                Bench.snapshotOf(
                        10,
                        Phase.NORMAL,
                        fleet,
                        Set.of(),
                        Map.of("a", sample),
                        List.of(new Running(running, "a", 0)),
                        List.of(waiting),
                        Map.of()),
                memory);
    }
}
