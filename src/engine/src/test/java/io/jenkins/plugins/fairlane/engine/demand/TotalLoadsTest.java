package io.jenkins.plugins.fairlane.engine.demand;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Bench;
import io.jenkins.plugins.fairlane.engine.Tasks;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What Jenkins is shown of the work for a cloud that it provisions. */
class TotalLoadsTest {
    private static final Policy POLICY =
            PolicyReader.read(Map.of("pools", List.of(Map.of("name", "quota", "cloud", "ec2", "totalLoad", 8))));

    private final Tasks tasks = new Tasks(POLICY);
    private final CloudAgents cloudAgents = new CloudAgents();
    private final List<Agent> agents = new ArrayList<>();
    private final List<Running> running = new ArrayList<>();
    private final List<Task> waiting = new ArrayList<>();
    private boolean cloudsHaveAnswered = true;
    private double now;

    @Test
    void shouldOrderNothingAndShowWhatTheTotalLoadHasRoomFor() {
        run(4);
        queue(2, 2, 2);

        assertThat(plan().orders()).isEmpty();
        assertThat(visible()).containsExactly(2, 2);
        assertThat(TotalLoads.isReached(snapshot(), plan(), "ec2", "linux")).isFalse();

        cloudsHaveAnswered = false;
        assertThat(visible()).as("while the label's clouds are not known").containsExactly(2, 2);
    }

    @Test
    void shouldNotLetLightTasksStarveAHeavyOne() {
        run(4);
        queue(8, 2);
        assertThat(visible()).isEmpty();

        running.clear();
        agents.clear();
        assertThat(visible()).containsExactly(8);
    }

    @Test
    void shouldBeReachedWhenNoWaitingTaskFits() {
        run(7);
        queue(2);

        assertThat(TotalLoads.isReached(snapshot(), plan(), "ec2", "linux")).isTrue();
    }

    @Test
    void shouldHideATaskThatIsTooHeavyForTheCloudsAgentsAlsoOnceTheyAreGone() {
        agents.add(new Agent("small", Set.of("linux"), 1, 2, Amounts.NONE, false, "ec2"));
        queue(3);
        assertThat(visible()).isEmpty();

        agents.clear();
        queue(1);
        assertThat(visible()).containsExactly(1);
    }

    @Test
    void shouldShowAStarvingTeamsTaskBeforeOneThatCallsItselfUrgent() {
        waiting.add(tasks.next("calm/app", "", "linux", null, Map.of("load", 5)));
        waiting.add(tasks.next("noisy/app", "", "linux", null, Map.of("load", 6, "priority", "urgent")));
        assertThat(visible()).containsExactly(6);

        now = 3600;
        assertThat(visible()).containsExactly(5);
    }

    private void run(int load) {
        agents.add(new Agent("rented", Set.of("linux"), 1, null, Amounts.NONE, true, "ec2"));
        running.add(new Running(task(load), "rented", 0));
    }

    private void queue(int... loads) {
        IntStream.of(loads).forEach(load -> waiting.add(task(load)));
    }

    private Task task(int load) {
        return tasks.next("job" + (running.size() + waiting.size()), "", "linux", null, Map.of("load", load));
    }

    private List<Integer> visible() {
        Set<String> parked =
                Parking.of(snapshot(), plan(), task -> Visibility.NEW, new QueueCosts(0, true, QueueCosts.SLOW_MILLIS));
        return waiting.stream()
                .filter(task -> !parked.contains(task.id()))
                .map(Task::load)
                .toList();
    }

    private Plan plan() {
        return Pass.plan(snapshot(), new Memory());
    }

    private Snapshot snapshot() {
        LabelMatch linux = new LabelMatch(
                agents.stream().map(Agent::name).toList(),
                true,
                cloudsHaveAnswered ? List.of("ec2") : List.of(),
                Set.of());
        Fleet fleet = new Fleet(
                new Timetable(POLICY, Timetable.ANY_MONDAY, 0),
                agents,
                List.of(new Cloud("ec2", Set.of(), Policy.UNLIMITED, 0, false, true)),
                Map.of("linux", linux));
        return cloudAgents.observe(
                Bench.snapshotOf(now, Phase.NORMAL, fleet, Set.of(), Map.of(), running, waiting, Map.of()));
    }
}
