package io.jenkins.plugins.fairlane.engine.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Bench;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.pass.Planner;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.replay.Replay;
import io.jenkins.plugins.fairlane.engine.replay.ReplayInput;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What holds for every schedule. For a longer search, set the system property {@code scenarios}. */
class PropertiesTest {
    private static final int SCENARIOS = Integer.getInteger("scenarios", 150);
    private static final int MOST_PASSES = 2_000;

    @Test
    void shouldKeepEveryRuleInRandomScenarios() {
        Findings findings = new Findings();

        IntStream.range(0, SCENARIOS).forEach(seed -> replay(seed, Pass::plan, findings, () -> false));

        assertThat(findings.violations()).isEmpty();
        assertThat(findings.situations())
                .hasSize(26)
                .allSatisfy(
                        (situation, count) -> assertThat(count).as(situation).isGreaterThanOrEqualTo(3));
    }

    @Test
    void shouldKeepToACloudsLimitsAndRunAllThatFits() {
        int preempted = 0;
        for (int seed = 0; seed < SCENARIOS; seed++) {
            ReplayInput input = ReplayInput.of(RandomScenario.withCloud(seed));
            Schedule schedule = new Replay(input, new SlowCleanUp(Pass::planWithPlaces, seed % 2 * 25)).run();
            Host cloud = schedule.fleet().clouds().get(0);
            List<Run> pods = schedule.runs().stream()
                    .filter(run -> run.agent().equals(cloud.name()))
                    .toList();
            for (Run run : pods) {
                double ordered = run.start() - cloud.cloud().startSeconds() + Task.TIME_TOLERANCE;
                List<Task> beside = pods.stream()
                        .filter(other -> other.start() <= run.start() && other.end() > ordered)
                        .map(Run::task)
                        .toList();
                assertThat(beside).as("seed %d", seed).hasSizeLessThanOrEqualTo(cloud.executors());
                if (beside.stream().allMatch(task -> task.parent() == null)) {
                    assertThat(beside.stream().mapToInt(Task::load).sum())
                            .as("seed %d", seed)
                            .isLessThanOrEqualTo(cloud.maxLoad());
                }
                preempted += run.outcome() == Outcome.PREEMPTED ? 1 : 0;
            }
            assertThat(schedule.unstarted())
                    .as("seed %d", seed)
                    .allMatch(left -> left.task().parent() != null
                            || schedule.fleet()
                                    .agentsOf(left.task().label())
                                    .clouds()
                                    .isEmpty());
        }
        assertThat(preempted).isGreaterThan(SCENARIOS / 10);
    }

    @Test
    void shouldLeaveNoTaskStuckOnItsSizeAndKeepToAQuota() {
        Findings findings = new Findings();
        int killed = 0;
        int pods = 0;
        for (int seed = 0; seed < SCENARIOS / 2; seed++) {
            // Under limits, tasks may time out or never fit.
            if (seed % 4 == 0) {
                continue;
            }
            findings.enter("seed " + seed);
            Schedule schedule = new Replay(
                            ReplayInput.of(RandomScenario.sized(seed)), new ExtraPasses(Pass::plan, findings, seed))
                    .run();
            assertThat(schedule.unstarted())
                    .as("seed %d", seed)
                    .allMatch(left -> left.task().parent() != null
                            || left.reason().startsWith("can never")
                            || left.reason().contains("no agent"))
                    .noneMatch(left -> left.reason().matches("waits for (memory|CPUs).*"));
            for (Run run : schedule.runs()) {
                killed += run.outcome() == Outcome.KILLED ? 1 : 0;
                if (Cloud.isHostName(run.agent())) {
                    pods++;
                    requireWithinQuota(run, schedule, findings);
                }
            }
        }
        assertThat(findings.violations()).isEmpty();
        assertThat(List.of(killed, pods)).allMatch(count -> count > SCENARIOS / 10);
    }

    private static void requireWithinQuota(Run pod, Schedule schedule, Findings findings) {
        List<Task> beside = schedule.runs().stream()
                .filter(other ->
                        other.agent().equals(pod.agent()) && other.start() <= pod.start() && other.end() > pod.start())
                .map(Run::task)
                .toList();
        Size quota = schedule.fleet().clouds().get(0).size();
        findings.require(
                beside.stream().anyMatch(task -> task.parent() != null)
                        || beside.stream()
                                                .mapToInt(task ->
                                                        task.spec().size().memoryMb())
                                                .sum()
                                        <= quota.memoryMb()
                                && beside.stream()
                                                .mapToDouble(task ->
                                                        task.spec().size().cpus())
                                                .sum()
                                        <= quota.cpus(),
                "no quota is exceeded",
                pod.task());
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faultyPlanners")
    void shouldCatchAFaultyPlanner(String rule, Planner faulty) {
        Findings findings = new Findings();
        BooleanSupplier caught = () -> findings.violations().containsKey(rule);

        for (int seed = 0; seed < SCENARIOS && !caught.getAsBoolean(); seed++) {
            replay(seed, faulty, findings, caught);
        }

        assertThat(findings.violations()).containsKey(rule);
    }

    static Stream<Arguments> faultyPlanners() {
        Planner forgetful = (snapshot, memory) -> Pass.plan(snapshot, new Memory());
        Planner blind = (snapshot, memory) -> Pass.plan(withNothingRunning(snapshot), memory);
        Planner idle = (snapshot, memory) -> Plan.of(List.of(), Verdict.onAll(snapshot.waiting(), Reason.busy("")));
        Planner meddling = (snapshot, memory) -> {
            memory.presume("a0", 1, snapshot.now());
            return Pass.plan(snapshot, memory);
        };
        return Stream.of(
                Arguments.of("no bound is overrun", forgetful),
                Arguments.of("no second victim is stopped while one drains", forgetful),
                Arguments.of("a taker starts when its victims have left", forgetful),
                Arguments.of("a task fits its agent", blind),
                Arguments.of("no cap is exceeded", blind),
                Arguments.of("no executor idles without a stated hold", idle),
                Arguments.of("every task that can fit ends", idle),
                Arguments.of("a pass leaves memory unchanged", meddling),
                Arguments.of("no task is lost or started twice", altered(plan -> Plan.of(plan.starts(), List.of()))),
                Arguments.of(
                        "an extra pass starts nothing",
                        altered(plan -> ExtraPasses.withNextPassAt(plan, Double.POSITIVE_INFINITY))),
                Arguments.of("tasks start in order", altered(PropertiesTest::backwards)));
    }

    private static void replay(int seed, Planner planner, Findings findings, BooleanSupplier enough) {
        Scenario scenario = seed % 3 == 2 ? RandomScenario.ofOrganisation(seed, false) : RandomScenario.of(seed);
        findings.enter("seed " + seed);
        Planner observed = new ExtraPasses(new Observer(planner, scenario, findings), findings, seed);
        AtomicInteger passes = new AtomicInteger();
        ReplayInput input = ReplayInput.of(scenario);
        Schedule schedule = new Replay(input, new SlowCleanUp(observed, seed % 2 * 25))
                .runWhile(ended -> passes.incrementAndGet() < MOST_PASSES && !enough.getAsBoolean());
        findings.require(
                passes.get() < MOST_PASSES,
                "passes come to an end",
                input.scripts().get(0).task());
        // A nested task can be left without an executor by its own blocks; the observer sees that none was idle.
        for (Schedule.Unstarted left : schedule.unstarted()) {
            Task task = left.task();
            boolean canFit = schedule.fleet().agentsOf(task.label()).hosts().stream()
                    .anyMatch(host -> task.load() <= host.maxLoad());
            findings.require(!canFit || task.parent() != null, "every task that can fit ends", task);
        }
    }

    private static Planner altered(UnaryOperator<Plan> change) {
        return (snapshot, memory) -> change.apply(Pass.plan(snapshot, memory));
    }

    private static Plan backwards(Plan plan) {
        List<Start> starts = new ArrayList<>(plan.starts());
        Collections.reverse(starts);
        return plan.withStarts(starts, plan.orders());
    }

    private static Snapshot withNothingRunning(Snapshot seen) {
        return Bench.snapshotOf(
                seen.now(),
                seen.phase(),
                seen.fleet(),
                seen.offline(),
                seen.samples(),
                List.of(),
                seen.waiting(),
                seen.refusals());
    }
}
