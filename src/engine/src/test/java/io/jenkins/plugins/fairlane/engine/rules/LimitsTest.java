package io.jenkins.plugins.fairlane.engine.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.pass.Planner;
import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.replay.Replay;
import io.jenkins.plugins.fairlane.engine.replay.ReplayInput;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * What named resources, maxBuilds, preferences, limits on waiting, keepIdle and bookings promise, judged from the schedule
 * alone. For a longer search, set the system property {@code scenarios}.
 */
class LimitsTest {
    private static final int SCENARIOS = Integer.getInteger("scenarios", 200);
    private static final int MOST_PASSES = 6_000;

    private final Findings findings = new Findings();
    private final Set<String> started = new HashSet<>();

    @Test
    void shouldKeepEveryLimitInRandomScenarios() {
        IntStream.range(0, SCENARIOS).forEach(seed -> judge(seed, new ExtraPasses(this::watched, findings, seed)));

        assertThat(findings.violations()).isEmpty();
        assertThat(findings.situations())
                .hasSize(11)
                .allSatisfy(
                        (situation, count) -> assertThat(count).as(situation).isGreaterThanOrEqualTo(3));
    }

    @Test
    void shouldCatchAPlannerThatIgnoresThem() {
        for (int seed = 0; seed < SCENARIOS / 4; seed++) {
            judge(seed, (snapshot, memory) -> firstIdleExecutor(snapshot));
        }

        assertThat(findings.violations())
                .containsKeys(
                        "no total is exceeded",
                        "no agent's amount is exceeded",
                        "maxBuilds holds",
                        "a task waits for what it prefers",
                        "nothing starts after its maxWaitSeconds",
                        "a borrower leaves executors idle",
                        "what starts is expected to end before a booking");
    }

    private Plan watched(Snapshot snapshot, Memory memory) {
        findings.at(snapshot.now());
        Plan plan = Pass.plan(snapshot, memory);
        for (Wait wait : plan.waits()) {
            findings.note(wait.reason().wording().matches("waits for resource .*: it needs .*"), "total in use");
            findings.note(wait.reason().wording().contains("in use on every agent"), "agent's amount in use");
            findings.note(
                    wait.reason() instanceof Reason.HeldBack held && held.resource() != null, "held for a resource");
            findings.note(wait.reason().obstacle() == Obstacle.MAX_BUILDS, "job at its cap");
            findings.note(wait.reason().wording().contains("kept free"), "kept idle");
            findings.note(wait.reason().obstacle() == Obstacle.BOOKED, "booked");
            findings.note(wait.reason().wording().contains("prefers"), "prefers");
        }
        findings.note(!plan.timedOut().isEmpty(), "timeout");
        findings.note(
                plan.preemptions().stream().anyMatch(one -> !one.elsewhere().isEmpty()), "victim on another agent");
        findings.note(
                plan.starts().stream()
                        .anyMatch(one -> one.task().parent() != null
                                && !one.task().resources().isEmpty()),
                "nested task with resources");
        return plan;
    }

    private void judge(int seed, Planner planner) {
        findings.enter("seed " + seed);
        started.clear();
        ReplayInput input = ReplayInput.of(RandomScenario.withLimits(seed));
        AtomicInteger passes = new AtomicInteger();
        Planner judged = (snapshot, memory) -> {
            Plan plan = planner.plan(snapshot, memory);
            List<Running> running = new ArrayList<>(snapshot.running());
            for (Start start : plan.starts()) {
                running.add(new Running(start.task(), start.host().name(), snapshot.now()));
                judgeResources(start, running, snapshot.policy());
                judgeStart(start, running, snapshot, memory);
            }
            return plan;
        };
        Schedule schedule = new Replay(input, new SlowCleanUp(judged, seed % 2 * 25))
                .runWhile(ended -> passes.incrementAndGet() < MOST_PASSES);
        Policy policy = schedule.fleet().policy();
        findings.require(
                passes.get() < MOST_PASSES,
                "passes come to an end",
                input.scripts().get(0).task());
        for (Schedule.Unstarted left : schedule.unstarted()) {
            boolean explained = left.reason().matches("(can never|did not start within|was never submitted).*")
                    || left.task().parent() != null
                    || left.reason().contains("kept free") && keepsIdle(policy)
                    || left.reason().contains("booked") && !policy.bookings().isEmpty();
            findings.require(explained, "every task that can fit ends, but one " + left.reason(), left.task());
        }
    }

    private void judgeResources(Start start, List<Running> running, Policy policy) {
        List<Task> all = running.stream().map(Running::task).toList();
        List<Task> there = running.stream()
                .filter(run -> run.agent().equals(start.host().name()))
                .map(Running::task)
                .toList();
        for (String name : start.task().resources().names()) {
            // Once a block has been lost with its agent, the tasks that were nested in it have nobody to share with.
            findings.require(
                    use(name, all) <= policy.resources().totals().of(name)
                            || start.task().parent() != null
                                    && use(name, all) == use(name, all.subList(0, all.size() - 1)),
                    "no total is exceeded",
                    start.task());
            findings.require(
                    start.task().parent() != null
                            || use(name, there) <= policy.resources().perAgent().of(name),
                    "no agent's amount is exceeded",
                    start.task());
        }
    }

    /** A block takes as much as it asks for, or as the tasks in it take, whichever is more. */
    private static long use(String name, List<Task> tasks) {
        Set<String> ids = tasks.stream().map(Task::id).collect(Collectors.toSet());
        return tasks.stream()
                .filter(task -> !ids.contains(task.parent()))
                .mapToLong(task -> use(name, task, tasks))
                .sum();
    }

    private static long use(String name, Task block, List<Task> tasks) {
        return Math.max(
                block.resources().of(name),
                tasks.stream()
                        .filter(task -> block.id().equals(task.parent()))
                        .mapToLong(task -> use(name, task, tasks))
                        .sum());
    }

    private void judgeStart(Start start, List<Running> running, Snapshot snapshot, Memory memory) {
        Task task = start.task();
        Host host = start.host();
        double now = snapshot.now();
        List<String> builds = running.stream()
                .map(Running::task)
                .filter(other -> other.job().equals(task.job()))
                .map(other -> other.build().id())
                .toList();
        findings.require(
                task.parent() != null
                        || Collections.frequency(builds, task.build().id()) > 1
                        || Set.copyOf(builds).size() <= task.spec().maxBuilds(),
                "maxBuilds holds",
                task);
        boolean isTaker = memory.nominations().containsKey(task.id());
        boolean again = !started.add(task.id());
        findings.require(
                now <= task.timesOutAt() + 1e-3 || isTaker || again, "nothing starts after its maxWaitSeconds", task);
        findings.require(
                now + Objects.requireNonNullElse(memory.jobs().estimate(task), 3600.0)
                        <= host.booking().from() + 1e-3,
                "what starts is expected to end before a booking",
                task);
        findings.require(
                now + 1e-3 >= task.prefersUntil()
                        || host.labels().contains(task.spec().prefer())
                        || !couldWaitForPreferred(task, snapshot, memory),
                "a task waits for what it prefers",
                task);
        if (host.lentTo(task.team()) && task.parent() == null && !isTaker) {
            long idle = snapshot.fleet().hosts().stream()
                    .filter(other -> other.pool() == host.pool() && snapshot.isOnline(other.name()))
                    .mapToLong(other -> other.executors()
                            - running.stream()
                                    .filter(run -> run.agent().equals(other.name()))
                                    .count())
                    .sum();
            findings.require(idle >= host.pool().keepIdle(), "a borrower leaves executors idle", task);
        }
    }

    /** With bookings or keepIdle that is not worked out here. */
    private static boolean couldWaitForPreferred(Task task, Snapshot snapshot, Memory memory) {
        return snapshot.policy().bookings().isEmpty()
                && !keepsIdle(snapshot.policy())
                && snapshot.fleet().agentsOf(task.label()).hosts().stream()
                        .anyMatch(host -> host.labels().contains(task.spec().prefer())
                                && snapshot.isOnline(host.name())
                                && host.maxLoad() >= task.load()
                                && (memory.agent(host.name()) == null
                                        || !memory.agent(host.name()).health().broken()));
    }

    private static Plan firstIdleExecutor(Snapshot snapshot) {
        for (Task task : snapshot.waiting()) {
            for (Host host : snapshot.fleet().agentsOf(task.label()).hosts()) {
                if (snapshot.isOnline(host.name())
                        && snapshot.running().stream()
                                        .filter(run -> run.agent().equals(host.name()))
                                        .count()
                                < host.executors()) {
                    return ExtraPasses.withNextPassAt(
                            Plan.of(List.of(Start.of(task, snapshot.fleet(), host)), List.of()), snapshot.now());
                }
            }
        }
        return Plan.of(List.of(), List.of());
    }

    private static boolean keepsIdle(Policy policy) {
        return policy.pools().stream().anyMatch(pool -> pool.keepIdle() > 0);
    }
}
