package io.jenkins.plugins.fairlane.engine.pass;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.fairlane.engine.Bench;
import io.jenkins.plugins.fairlane.engine.Tasks;
import io.jenkins.plugins.fairlane.engine.demand.Parking;
import io.jenkins.plugins.fairlane.engine.demand.QueueCosts;
import io.jenkins.plugins.fairlane.engine.demand.Visibility;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelMatch;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.Timetable;
import io.jenkins.plugins.fairlane.engine.status.Comparison;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The agents mac and linux have one executor each, and the label "any" matches both. */
class RolloutTest {
    private static final Map<String, Object> MACS = Map.of("name", "macs", "labels", "mac", "mode", "enforce");
    private static final Map<String, Object> URGENT = Map.of("priority", 1);
    private static final Map<String, Object> PREEMPTIBLE = Map.of("priority", 5, "preemptible", true);

    private final List<Running> running = new ArrayList<>();
    private final List<Task> waiting = new ArrayList<>();
    private Gatekeeper gatekeeper = (task, agent) -> true;
    private Phase phase = Phase.NORMAL;
    private Policy policy = policy("observe", MACS);
    private Tasks tasks = new Tasks(policy);

    @Test
    void shouldTakeTheModeOfTheFirstPoolThatNamesOneUnlessAllIsOff() {
        Map<String, Object> all = Map.of("name", "all", "labels", "mac linux");
        Map<String, Object> later = Map.of("name", "later", "labels", "mac", "mode", false);

        use(policy("observe", all, MACS, later));
        assertThat(fleet().hosts())
                .extracting(host -> host.name() + " " + host.mode())
                .contains("linux OBSERVE", "mac ENFORCE");
        assertThat(policy.modes()).containsExactlyInAnyOrder(Mode.values());
        assertThat(policy.enforced()).isFalse();

        use(policy("off", all, MACS, later));
        assertThat(fleet().hostsAndClouds()).allMatch(host -> host.mode() == Mode.OFF);
        assertThat(policy.enforcedAnywhere()).isFalse();

        assertThat(policy("enforce", all, MACS).enforcedEverywhere()).isTrue();
        Policy tried = policy("observe", later);
        assertThat(tried.enforcedWith(tried.backfill(), tried.upperBound(), false)
                        .enforcedEverywhere())
                .isTrue();
        assertThatThrownBy(() -> policy("observe", Map.of("name", "macs", "labels", "mac", "mode", "on")))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("one of enforce, observe, off");
    }

    @Test
    void shouldStartOnlyOnEnforcedAgentsWhicheverSideNamesTheMode() {
        for (Policy either : List.of(
                policy,
                policy("enforce", Map.of("name", "old", "labels", "linux", "mode", "observe")),
                policy("enforce", Map.of("name", "old", "labels", "linux", "mode", "off")))) {
            use(either);
            Task outside = waits("outside", "linux", URGENT);
            Task inside = waits("inside", "mac", Map.of());
            Task best = waits("best", "any", URGENT);

            Plan plan = plan();

            assertThat(plan.starts())
                    .extracting(start -> start.task().job() + " " + start.host().name())
                    .containsExactly(best.job() + " mac");
            assertThat(reason(plan, outside)).isEqualTo(Reason.LEFT_TO_JENKINS);
            assertThat(reason(plan, inside)).isEqualTo(Reason.busy("mac"));
        }
    }

    @Test
    void shouldHandAPlainPolicysSnapshotOnAsItIs() {
        use(policy("enforce", MACS));
        waits("one", "any", Map.of());
        Snapshot snapshot = snapshot();
        Plan made = Pass.plan(snapshot, new Memory());

        Plan plan = Rollout.plan(snapshot, new Memory(), gatekeeper, (seen, memory) -> {
            assertThat(seen).isSameAs(snapshot);
            return made;
        });

        assertThat(plan).isSameAs(made);
    }

    @Test
    void shouldCountWhatRunsOutsideAndStopNoneOfIt() {
        runs("holder", "linux", Map.of("resources", "rig", "priority", 5, "preemptible", true));
        Task inside = waits("inside", "mac", Map.of("resources", "rig", "priority", 1));
        Task either = waits("either", "any", Map.of("resources", "rig", "priority", 1));

        Plan plan = plan();

        assertThat(plan.starts()).isEmpty();
        assertThat(plan.preemptions()).isEmpty();
        assertThat(reason(plan, inside).obstacle()).isEqualTo(Obstacle.QUOTA);
        assertThat(reason(plan, either).wording())
                .startsWith(
                        "waits for an executor where Fairlane does not enforce; where it does, this task waits for resource rig");
        assertThat(Pass.plan(snapshot(), new Memory()).preemptions())
                .as("on the whole farm")
                .hasSize(1);
    }

    @Test
    void shouldPreemptOnlyForATaskThatJenkinsCannotStartOutside() {
        runs("victim", "mac", PREEMPTIBLE);
        waits("first", "any", URGENT);
        waits("second", "any", URGENT);
        assertThat(plan().preemptions()).isEmpty();

        gatekeeper = (task, agent) -> !"linux".equals(agent);
        assertThat(plan().preemptions()).as("refused outside").hasSize(1);

        gatekeeper = (task, agent) -> true;
        Task inside = waits("inside", "mac", Map.of("priority", 2));
        assertThat(plan().preemptions()).extracting(one -> one.taker().task()).containsExactly(inside);

        runs("busy", "linux", PREEMPTIBLE);
        assertThat(plan().preemptions())
                .extracting(one -> one.taker().task().job() + " "
                        + one.victims().get(0).task().job())
                .containsExactly("first victim");
    }

    @Test
    void shouldNotPreemptABlockWhoseNestedTaskWaitsOutside() {
        Task block = runs("block", "mac", PREEMPTIBLE);
        runs("busy", "linux", Map.of());
        waits("urgent", "mac", URGENT);
        assertThat(plan().preemptions()).hasSize(1);

        waiting.add(tasks.next(block.job(), "inner", "linux", block.id(), Map.of()));

        assertThat(plan().preemptions()).isEmpty();
    }

    @Test
    void shouldTimeOutAndParkOnlyWhatCanStartNowhereElse() {
        runs("busy", "mac", Map.of());
        for (String label : List.of("mac", "any", "linux", "absent")) {
            for (int count = 0; count < 2 * Parking.VISIBLE_PER_LABEL; count++) {
                waits(label + count, label, Map.of("maxWaitSeconds", 1));
            }
        }

        Plan plan = plan();
        Set<String> parked = Parking.of(snapshot(), plan, task -> Visibility.PARKED, new QueueCosts(1, false, 0));

        assertThat(plan.timedOut()).extracting(wait -> wait.task().label()).containsOnly("mac");
        assertThat(snapshot().waiting().among(parked)).extracting(Task::label).containsOnly("mac");
    }

    @Test
    void shouldCallNoTaskHopelessThatCanStartOutside() {
        use(policy("observe", Map.of("name", "macs", "labels", "mac", "mode", "enforce", "maxLoad", 4)));
        Task heavy = waits("heavy", "any", Map.of("load", 5));
        Task inside = waits("inside", "mac", Map.of("load", 5));
        Task absent = waits("absent", "absent", Map.of());

        Plan plan = plan();

        assertThat(reason(plan, heavy).obstacle()).isEqualTo(Obstacle.EXECUTORS);
        assertThat(reason(plan, inside).obstacle()).isEqualTo(Obstacle.HOPELESS);
        assertThat(reason(plan, absent)).isEqualTo(Reason.noAgent("absent"));
    }

    @Test
    void shouldWaitForResumingBuildsOnlyWhereItEnforces() {
        phase = Phase.RESUMING;
        Task outside = waits("outside", "linux", Map.of());
        Task inside = waits("inside", "mac", Map.of());

        assertThat(plan().waits())
                .containsExactlyInAnyOrder(
                        new Wait(outside, Reason.LEFT_TO_JENKINS), new Wait(inside, Reason.RESUMING));
    }

    @Test
    void shouldOrderOnlyWhereEveryCloudOfTheLabelIsEnforcedAndNoExecutorIsIdleOutside() {
        use(policy("observe", Map.of("name", "pods", "cloud", "new", "mode", "enforce")));
        Task own = waits("own", "new", Map.of());
        waits("other", "old", Map.of());
        waits("both", "new||old", Map.of());
        Task either = waits("either", "new||linux", Map.of());
        assertThat(plan().orders()).extracting(Start::task).containsExactly(own);

        runs("busy", "linux", Map.of());
        assertThat(plan().orders()).extracting(Start::task).containsExactlyInAnyOrder(own, either);
    }

    @Test
    void shouldEnforceOnEveryAgentThatItOrders() {
        use(policy("enforce", Map.of("name", "pods", "labels", "pod", "mode", "off")));

        assertThat(fleet().host("pod").enforced()).isTrue();
    }

    @Test
    void shouldGoOnComparingWhereItObserves() {
        waits("planned", "any", URGENT);
        Task ordinary = waits("ordinary", "linux", Map.of());
        Task better = waits("better", "linux", Map.of("priority", 2));

        Comparison comparison = Comparison.beside(snapshot(), plan(), new Memory(), Pass::plan);

        assertThat(comparison
                        .with(new Running(ordinary, "linux", 100))
                        .orElseThrow()
                        .instead())
                .isEqualTo(better);
        assertThat(List.of("mac", "linux")).filteredOn(comparison::observes).containsExactly("linux");
        use(policy("enforce", Map.of("name", "old", "labels", "linux", "mode", "off")));
        assertThat(Comparison.beside(snapshot(), plan(), new Memory(), Pass::plan))
                .isNull();
    }

    private static Policy policy(String mode, Object... pools) {
        return PolicyReader.read(Map.of(
                "mode",
                mode,
                "preemption",
                "priority",
                "resources",
                List.of(Map.of("name", "rig", "total", 1)),
                "pools",
                List.of(pools)));
    }

    private void use(Policy other) {
        policy = other;
        tasks = new Tasks(other);
        waiting.clear();
    }

    private Task waits(String job, String label, Map<String, ?> options) {
        Task task = tasks.next(job, "", label, null, options);
        waiting.add(task);
        return task;
    }

    private Task runs(String job, String agent, Map<String, ?> options) {
        Task task = tasks.next(job, "", agent, null, options);
        running.add(new Running(task, agent, 0));
        return task;
    }

    private Fleet fleet() {
        Map<String, LabelMatch> labels = new HashMap<>();
        labels.put("mac", new LabelMatch(List.of("mac"), List.of()));
        labels.put("linux", new LabelMatch(List.of("linux"), List.of()));
        labels.put("any", new LabelMatch(List.of("mac", "linux"), List.of()));
        labels.put("absent", new LabelMatch(List.of(), List.of()));
        labels.put("new", new LabelMatch(List.of(), List.of("new")));
        labels.put("old", new LabelMatch(List.of(), List.of("old")));
        labels.put("new||old", new LabelMatch(List.of(), List.of("new", "old")));
        labels.put("new||linux", new LabelMatch(List.of("linux"), List.of("new")));
        return new Fleet(
                new Timetable(policy, Timetable.ANY_MONDAY, 0),
                List.of(
                        new Agent("mac", Set.of("mac"), 1, null, false),
                        new Agent("linux", Set.of("linux"), 1, null, false),
                        new Agent("pod", Set.of("pod"), 1, null, Amounts.NONE, true, "old")),
                List.of(new Cloud("new", Set.of(), 5, 10, true, false), new Cloud("old", Set.of(), 5, 10, true, false)),
                labels);
    }

    private Snapshot snapshot() {
        return Bench.snapshotOf(100, phase, fleet(), Set.of(), Map.of(), running, waiting, Map.of());
    }

    private Plan plan() {
        return Negotiation.of(snapshot(), new Memory(), new Refusals(), gatekeeper, Pass::plan)
                .plan();
    }

    private static Reason reason(Plan plan, Task task) {
        return plan.verdictsByTask().get(task.id()).reason();
    }
}
