package io.jenkins.plugins.fairlane.engine.demand;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Bench;
import io.jenkins.plugins.fairlane.engine.Tasks;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ParkingTest {
    private static final int WINDOW = Parking.VISIBLE_PER_LABEL;

    private static final int IDLE_AGENTS = 10;

    private final Policy policy =
            PolicyReader.read(Map.of("teams", List.of(Map.of("name", "small", "jobs", "small/**", "maxExecutors", 3))));
    private Fleet fleet = Bench.fleetOf(
            policy,
            Stream.concat(
                            Stream.of("linux", "windows", "rented"),
                            IntStream.range(0, IDLE_AGENTS).mapToObj(at -> "idle" + at))
                    .map(ParkingTest::agent)
                    .toList(),
            Map.of(
                    "linux", new LabelMatch(List.of("linux"), List.of()),
                    "windows", new LabelMatch(List.of("windows"), List.of()),
                    "rented", new LabelMatch(List.of("rented"), true, List.of(), Set.of()),
                    "nowhere", new LabelMatch(List.of(), List.of())));
    private final List<Running> running = new ArrayList<>();
    private final List<Task> waiting = new ArrayList<>();
    private final Map<String, Visibility> before = new HashMap<>();
    private final Tasks maker = new Tasks(policy);
    private QueueCosts costs = new QueueCosts(100, true, 0);

    @Test
    void shouldParkOnlyWhatIsBeyondEachLabelsWindowWithThePlansReason() {
        queue(1 + WINDOW, "windows", "job", Map.of());
        List<Task> linux = queue(1 + WINDOW + 5, "linux", "job", Map.of());

        assertThat(park())
                .containsOnlyKeys(ids(linux.subList(1 + WINDOW, linux.size())))
                .allSatisfy((id, reason) -> assertThat(reason).isEqualTo(Reason.busy("linux")));
    }

    @Test
    void shouldParkTheTailOfALabelThatNoAgentHas() {
        queue(WINDOW + 2, "nowhere", "job", Map.of());

        assertThat(park().values()).containsExactly(Reason.noAgent("nowhere"), Reason.noAgent("nowhere"));
    }

    @Test
    void shouldShowEverythingThatACloudCouldServeEvenIfItWasParked() {
        queue(3 * WINDOW, "rented", "job", Map.of()).forEach(task -> before.put(task.id(), Visibility.PARKED));

        assertThat(park()).isEmpty();
    }

    @Test
    void shouldNotHideAVisibleTaskToMakeRoomForABetterOne() {
        occupy("linux", "job");
        queue(WINDOW, "linux", "job", Map.of()).forEach(task -> before.put(task.id(), Visibility.VISIBLE));
        List<Task> urgent = queue(2, "linux", "job", Map.of("priority", 1));

        assertThat(park()).containsOnlyKeys(ids(urgent));
    }

    @Test
    void shouldParkForSpeedOnlyWhileThatIsCheaper() {
        occupy("linux", "job");
        queue(WINDOW + 100, "linux", "job", Map.of());
        QueueCosts aboutEven = new QueueCosts(4000, true, 0);

        costs = aboutEven;
        assertThat(park()).as("for a small gain").isEmpty();
        costs = new QueueCosts(1000, true, 0);
        assertThat(park()).as("for a clear gain").hasSize(100);
        costs = aboutEven;
        assertThat(park()).as("while there is any gain").hasSize(100);
        costs = new QueueCosts(10_000, false, 0);
        assertThat(park()).as("where staying parked is free").hasSize(100);
        costs = new QueueCosts(10_000, true, 0);
        assertThat(park()).as("at a loss").isEmpty();
        costs = new QueueCosts(10_000, false, 0);
        assertThat(park()).as("a few at a time, where only the move costs").hasSizeBetween(1, 25);
    }

    @Test
    void shouldParkForSpeedFromAQuarterOfASecondUntilHalfOfThat() {
        List<Agent> idle = IntStream.range(0, 300)
                .mapToObj(at -> new Agent("idle" + at, Set.of(), 2, null, false))
                .toList();
        fleet = Bench.fleetOf(policy, idle, Map.of("linux", new LabelMatch(List.of(), List.of())));
        for (boolean reblocks : List.of(true, false)) {
            costs = new QueueCosts(1000, reblocks, QueueCosts.SLOW_MILLIS);
            waiting.clear();
            queue(750, "linux", "job", Map.of());
            assertThat(park()).isEmpty();

            queue(10, "linux", "job", Map.of());
            assertThat(park()).hasSize(760 - WINDOW);
            assertThat(Parking.countForSpeed(snapshot(), park().keySet())).isEqualTo(760 - WINDOW);

            waiting.subList(400, 760).clear();
            assertThat(park()).hasSize(400 - WINDOW);
            waiting.subList(370, 400).clear();
            assertThat(park()).isEmpty();
        }
    }

    @Test
    void shouldNotLetATaskThatWaitsForABusyAgentUseUpTheCapOfOneThatACloudCouldServe() {
        occupy("linux", "job");
        occupy("rented", "job");
        queue(3, "linux", "small/job", Map.of());
        queue(3, "rented", "small/job", Map.of());

        assertThat(park()).isEmpty();
    }

    @Test
    void shouldNeverParkForSpeedWhatAnotherPluginWatches() {
        queue(3 * WINDOW, "linux", "job", Map.of()).forEach(task -> before.put(task.id(), Visibility.WATCHED));

        assertThat(park()).isEmpty();
    }

    @Test
    void shouldParkWorkBeyondACapOnlyWhereItCouldBringAnAgentAndGiveItsTrueReason() {
        occupy("linux", "job");
        occupy("rented", "job");
        queue(4, "linux", "fixed", Map.of("maxAgents", 2));
        List<Task> rented = queue(3, "rented", "capped", Map.of("maxAgents", 2));

        assertThat(park()).isEqualTo(Map.of(rented.get(2).id(), Reason.busy("rented")));
    }

    @Test
    void shouldShowNoMoreOfATeamOrABuildThanItsCapWouldLetStart() {
        occupy("windows", "small/job");
        List<Task> team = queue(5, "rented", "small/job", Map.of());
        List<Task> build = queue(4, "rented", "capped", Map.of("maxAgents", 2, "priority", 4));

        List<String> expected = new ArrayList<>();
        team.subList(2, 5).forEach(task -> expected.add(task.id()));
        build.subList(2, 4).forEach(task -> expected.add(task.id()));
        assertThat(park()).containsOnlyKeys(expected);
    }

    @Test
    void shouldKeepShowingTheSameTasksUnderACapUnlessABetterPriorityComes() {
        occupy("rented", "job");
        List<Task> tasks = queue(2, "rented", "capped", Map.of("maxAgents", 1));
        before.put(tasks.get(1).id(), Visibility.VISIBLE);
        assertThat(park()).containsOnlyKeys(tasks.get(0).id());

        queue(1, "rented", "capped", Map.of("maxAgents", 1, "priority", 1));
        assertThat(park()).containsOnlyKeys(ids(tasks));
    }

    @Test
    void shouldNeverParkAStartNorParkATaskAgainAndKeepTheWindowFull() {
        Random random = new Random(4);
        int mostParked = 0;
        for (int pass = 0; pass < 300; pass++) {
            queue(pass < 100 ? random.nextInt(5) : 0, "linux", "job" + pass, Map.of("priority", 1 + random.nextInt(5)));
            Map<String, Visibility> previous = Map.copyOf(before);
            List<Start> starts = Pass.plan(snapshot(), new Memory()).starts();

            Set<String> parked = park().keySet();

            starts.forEach(start -> waiting.remove(start.task()));
            assertThat(ids(waiting)).containsAll(parked);
            assertThat(parked).noneMatch(id -> previous.get(id) == Visibility.VISIBLE);
            assertThat(waiting.size() - parked.size()).isEqualTo(Math.min(WINDOW, waiting.size()));
            mostParked = Math.max(mostParked, parked.size());
        }
        assertThat(mostParked).isGreaterThan(WINDOW);
        assertThat(waiting).isEmpty();
    }

    private Map<String, Reason> park() {
        Snapshot snapshot = snapshot();
        Plan plan = Pass.plan(snapshot, new Memory());
        Set<String> parked = Parking.of(snapshot, plan, task -> before.getOrDefault(task.id(), Visibility.NEW), costs);
        waiting.forEach(
                task -> before.put(task.id(), parked.contains(task.id()) ? Visibility.PARKED : Visibility.VISIBLE));
        return plan.waits().stream()
                .filter(wait -> parked.contains(wait.task().id()))
                .collect(Collectors.toMap(wait -> wait.task().id(), Wait::reason));
    }

    private Snapshot snapshot() {
        return Bench.snapshotOf(0, Phase.NORMAL, fleet, Set.of(), Map.of(), running, List.copyOf(waiting), Map.of());
    }

    private void occupy(String agent, String job) {
        running.add(new Running(task(agent, job, Map.of()), agent, 0));
    }

    private List<Task> queue(int count, String label, String job, Map<String, ?> options) {
        List<Task> tasks =
                Stream.generate(() -> task(label, job, options)).limit(count).toList();
        waiting.addAll(tasks);
        return tasks;
    }

    private Task task(String label, String job, Map<String, ?> options) {
        return maker.next(job, "", label, null, options);
    }

    private static List<String> ids(List<Task> tasks) {
        return tasks.stream().map(Task::id).toList();
    }

    private static Agent agent(String name) {
        return new Agent(name, Set.of(name), 1, null, false);
    }
}
