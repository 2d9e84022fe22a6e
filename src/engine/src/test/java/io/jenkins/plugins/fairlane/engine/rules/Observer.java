package io.jenkins.plugins.fairlane.engine.rules;

import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Planner;
import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.policy.BackfillMethod;
import io.jenkins.plugins.fairlane.engine.policy.BuildOrder;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sits between a replay and a planner, and judges every plan. */
final class Observer implements Planner {
    private final Planner planner;
    private final Findings findings;

    /** Whether an agent rests is not followed here, so nothing is demanded of the ones that fail. */
    private final Set<String> failing;

    private final PreemptionWatch preemptions;
    private final BackfillWatch backfill;

    Observer(Planner planner, Scenario scenario, Findings findings) {
        this.planner = planner;
        this.findings = findings;
        this.failing = scenario.agents().stream()
                .filter(agent -> agent.failsAfter() != null)
                .map(agent -> agent.agent().name())
                .collect(Collectors.toSet());
        this.preemptions = new PreemptionWatch(findings, failing);
        this.backfill = new BackfillWatch(findings, failing);
    }

    @Override
    public Plan plan(Snapshot snapshot, Memory memory) {
        if (snapshot.waiting().isEmpty()) {
            return planner.plan(snapshot, memory);
        }
        findings.at(snapshot.now());
        Plan plan = repeatablePlan(snapshot, memory);
        requireOneDecisionEach(snapshot, plan);
        Set<Running> leaving = preemptions.leaving(snapshot);
        Floor before = new Floor(snapshot, leaving);
        Floor floor = new Floor(snapshot, leaving);
        for (int at = 0; at < plan.starts().size(); at++) {
            Start start = plan.starts().get(at);
            judge(start, floor);
            if (!preemptions.isTaker(start.task())) {
                backfill.started(start, snapshot, plan, before, floor);
            }
            if (!preemptions.inPlay(plan)) {
                requireOrder(start, plan.starts().subList(at + 1, plan.starts().size()), snapshot, memory, floor);
                plan.waits().forEach(wait -> requireNotPassedOver(wait, start, floor));
            }
            floor.add(start);
        }
        if (plan.nextPassAt() > snapshot.now()) {
            plan.waits().forEach(wait -> requireStatedHold(wait, snapshot, floor));
        }
        backfill.passEnded(snapshot, plan);
        preemptions.passEnded(snapshot, plan, floor);
        return plan;
    }

    private Plan repeatablePlan(Snapshot snapshot, Memory memory) {
        Task first = snapshot.waiting().get(0);
        Memory copy = Memory.restore(memory.save());
        Plan plan = planner.plan(snapshot, memory);
        findings.require(
                copy.save().equals(memory.save()) && copy.nominations().equals(memory.nominations()),
                "a pass leaves memory unchanged",
                first);
        findings.require(plan.equals(planner.plan(snapshot, copy)), "the same input gives the same plan", first);
        return plan;
    }

    private void requireOneDecisionEach(Snapshot snapshot, Plan plan) {
        List<Task> decided = Stream.concat(
                        plan.starts().stream().map(Start::task),
                        plan.waits().stream().map(Wait::task))
                .sorted(Task.BY_SUBMISSION)
                .toList();
        findings.require(
                decided.equals(snapshot.waiting()),
                "no task is lost or started twice",
                snapshot.waiting().get(0));
    }

    private void judge(Start start, Floor floor) {
        Task task = start.task();
        findings.require(floor.fits(task, start.host()), "a task fits its agent", task);
        findings.require(!floor.capped(task), "no cap is exceeded", task);
        findings.note(floor.awaited(task), "awaited task");
        findings.note(floor.aheadOfAll(task), "awaited task ahead of all");
        findings.note(
                floor.awaited(task) && !floor.aheadOfAll(task) && floor.level(task) < floor.priority(task) - 1,
                "inherited priority");
        findings.note(floor.lapsed(task), "lapsed priority");
        findings.note(floor.nested(task) && !floor.awaited(task), "sibling of an awaited task");
        findings.note(start.host().lentTo(task.team()), "lent agent");
        findings.note(task.spec().exclusive() || start.host().exclusive(), "exclusive start");
        findings.note(floor.priority(task) < task.spec().priority(), "aged task");
    }

    private void requireOrder(Start start, List<Start> later, Snapshot snapshot, Memory memory, Floor floor) {
        boolean oneLine = snapshot.policy().buildOrder() == BuildOrder.FIFO
                && !snapshot.policy().fairShare();
        Comparator<Task> byShare = Comparator.comparingDouble(floor::level)
                .thenComparing(task -> !memory.backfill().of(task).holdsOthers())
                .thenComparing((one, other) -> oneLine ? 0 : compareShares(one, other, floor));
        Comparator<Task> byBuild = byBuild(snapshot.policy().buildOrder(), floor);
        boolean shortest = snapshot.policy().buildOrder() == BuildOrder.SHORTEST;
        Task task = start.task();
        for (Start next : later) {
            Task other = next.task();
            if (!floor.fits(other, next.host()) || next.host().lentTo(other.team())) {
                continue;
            }
            boolean sameLine =
                    oneLine || floor.sameShare(task, other) && task.label().equals(other.label());
            boolean mayStepBack = snapshot.policy().backfill() == BackfillMethod.RESERVE
                    && !next.overtakes().isEmpty();
            Comparator<Task> order = !sameLine
                    ? byShare
                    : byShare.thenComparing(
                            mayStepBack || shortest ? byBuild : byBuild.thenComparing(Task.BY_SUBMISSION));
            boolean postponed = snapshot.policy().hasOwners() && floor.priority(task) == floor.priority(other);
            findings.require(postponed || order.compare(task, other) <= 0, "tasks start in order", task);
        }
    }

    private static int compareShares(Task one, Task other, Floor floor) {
        return floor.hasTree() && !one.label().equals(other.label())
                ? 0
                : Double.compare(floor.shareOnLabel(one, other), floor.shareOnLabel(other, one));
    }

    private static Comparator<Task> byBuild(BuildOrder order, Floor floor) {
        Predicate<Task> hasMinimum =
                task -> floor.executorsOfBuildOnLabel(task) >= task.spec().minAgents();
        return switch (order) {
            case OLDEST ->
                Comparator.comparingDouble((Task task) -> task.build().began())
                        .thenComparingLong(task -> task.build().sequence());
            case FAIR ->
                Comparator.<Task, Boolean>comparing(hasMinimum::test).thenComparingLong(floor::executorsOfBuildOnLabel);
            case SHORTEST, FIFO -> Comparator.comparing(task -> task.spec().minAgents() <= 1 || hasMinimum.test(task));
        };
    }

    private void requireNotPassedOver(Wait wait, Start start, Floor floor) {
        Task task = wait.task();
        boolean ahead = floor.level(task) < floor.level(start.task());
        boolean could = floor.fits(task, start.host())
                && !floor.capped(task)
                && !failing.contains(start.host().name());
        findings.require(!ahead || !could || isHold(wait.reason()), "no task that fits is passed over", task);
    }

    private void requireStatedHold(Wait wait, Snapshot snapshot, Floor floor) {
        Task task = wait.task();
        Reason reason = wait.reason();
        boolean fitsIdleExecutor = floor.matching(task).stream()
                .anyMatch(host -> floor.fits(task, host) && !failing.contains(host.name()) && !floor.drains(host));
        boolean capped = reason.obstacle().capped() && (floor.capped(task) || preemptions.anyTaker());
        findings.require(
                !fitsIdleExecutor || capped || isHold(reason), "no executor idles without a stated hold", task);
        if (reason instanceof Reason.HeldBack held) {
            Task blocked = held.heldFor();
            findings.require(
                    snapshot.waiting().contains(blocked)
                            && (floor.nested(blocked) || floor.priority(blocked) <= floor.priority(task)),
                    "a task is held only for one ahead of it",
                    task);
        }
        findings.require(
                !floor.awaited(task)
                        || preemptions.anyTaker()
                        || reason.obstacle() == Obstacle.CLEAN_UP
                        || mayHoldAwaited(wait, floor)
                        || !isHold(reason) && !reason.obstacle().capped(),
                "only a better priority holds an awaited task back",
                task);
        findings.note(reason instanceof Reason.HeldBack, "held back");
        findings.note(reason.wording().contains("belong to team"), "owner goes first");
        findings.note(reason.wording().contains("that rest"), "resting agent");
        findings.note(reason.wording().contains("maxAgents"), "build at its cap");
        findings.note(reason.wording().contains("maxExecutors"), "team at its cap");
        findings.note(reason == Reason.MAY_DEADLOCK, "executor kept for nested tasks");
        findings.note(reason.obstacle() == Obstacle.OFFLINE, "outage");
    }

    /** For a better priority, or for the tasks that it will nest in turn. */
    private static boolean mayHoldAwaited(Wait wait, Floor floor) {
        return wait.reason() == Reason.MAY_DEADLOCK
                || wait.reason() instanceof Reason.HeldBack held
                        && floor.level(held.heldFor()) < floor.level(wait.task())
                        && !floor.awaited(held.heldFor());
    }

    private static boolean isHold(Reason reason) {
        return reason instanceof Reason.HeldBack
                || reason == Reason.MAY_DEADLOCK
                || reason.wording().contains("belong to team")
                || reason.obstacle() == Obstacle.CLEAN_UP;
    }
}
