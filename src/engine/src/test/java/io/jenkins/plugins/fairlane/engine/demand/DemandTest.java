package io.jenkins.plugins.fairlane.engine.demand;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Bench;
import io.jenkins.plugins.fairlane.engine.Tasks;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Pass;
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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DemandTest {
    private static final Policy POLICY = PolicyReader.read(Map.of("backfill", "none"));

    private final List<Agent> agents = new ArrayList<>();
    private final Set<String> asleep = new HashSet<>();
    private final List<Running> running = new ArrayList<>();
    private final List<Task> waiting = new ArrayList<>();

    private final Tasks tasks = new Tasks(POLICY);

    @Test
    void shouldWakeTheFewestAgentsThatFitAndThoseTriedLongestAgo() {
        agent("busy", 4, 100);
        run("busy", Map.of("load", 90));
        for (String name : List.of("failing", "patient", "small", "x", "y")) {
            agent(name, 4, "small".equals(name) ? 10 : 100);
            asleep.add(name);
        }
        queue(2, Map.of("load", 50));
        Snapshot snapshot = snapshot();
        Plan plan = Pass.plan(snapshot, new Memory());
        List<Wakeups.Sleeper> sleepers = asleep.stream()
                .sorted()
                .map(name -> new Wakeups.Sleeper(
                        snapshot.fleet().host(name),
                        "patient".equals(name) ? 101 : 100,
                        "failing".equals(name) ? 1 : 0))
                .toList();

        assertThat(new Wakeups(snapshot, sleepers, List.of(), (task, agent) -> true).choose(plan, Set.of()))
                .containsExactly("x");
        assertThat(new Wakeups(snapshot, sleepers, List.of(), (task, agent) -> !"x".equals(agent))
                        .choose(plan, Set.of()))
                .containsExactly("y");
        assertThat(new Wakeups(snapshot, sleepers, List.of(snapshot.fleet().host("y")), (task, agent) -> true)
                        .choose(plan, Set.of()))
                .isEmpty();
    }

    @Test
    void shouldHideATaskThatIsTooHeavyForEveryOnDemandAgent() {
        agent("small", 1, 10);
        asleep.add("small");
        queue(1, Map.of("load", 11));
        queue(1, Map.of("load", 10));
        Snapshot snapshot = snapshot();
        Plan plan = Pass.plan(snapshot, new Memory());

        assertThat(Parking.of(
                        snapshot, plan, task -> Visibility.VISIBLE, new QueueCosts(0, true, QueueCosts.SLOW_MILLIS)))
                .containsExactly(waiting.get(0).id());
        assertThat(plan.verdictsByTask().get(waiting.get(0).id()).reason().wording())
                .isEqualTo("can never fit: it needs load 11, but no agent allows more than 10");
    }

    private void agent(String name, int executors, Integer maxLoad) {
        agents.add(new Agent(name, Set.of(name), executors, maxLoad, false));
    }

    private void run(String agent, Map<String, ?> options) {
        running.add(new Running(task(options), agent, 0));
    }

    private void queue(int count, Map<String, ?> options) {
        for (int i = 0; i < count; i++) {
            waiting.add(task(options));
        }
    }

    private Task task(Map<String, ?> options) {
        return tasks.next("job" + (running.size() + waiting.size()), "", "", null, options);
    }

    private Snapshot snapshot() {
        LabelMatch all = new LabelMatch(agents.stream().map(Agent::name).toList(), false, List.of(), asleep);
        Fleet fleet = Bench.fleetOf(POLICY, agents, Map.of("", all));
        return Bench.snapshotOf(100, Phase.NORMAL, fleet, asleep, Map.of(), running, waiting, Map.of());
    }
}
