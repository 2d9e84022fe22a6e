package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.backfill.Attempt;
import io.jenkins.plugins.fairlane.engine.backfill.Backfill;
import io.jenkins.plugins.fairlane.engine.farm.Diagnosis;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Groups;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.plan.BackfillResult;
import io.jenkins.plugins.fairlane.engine.plan.CloudReason;
import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Preemption;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.preemption.Preemptor;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskGroup;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Collects a pass's decisions, and says whether carrying them out calls for another pass. */
final class PlanDraft {
    private final Farm farm;
    private final Backfill backfill;
    private final Preemptor preemptor;
    private final List<Start> starts = new ArrayList<>();
    private final List<Start> orders = new ArrayList<>();
    private final List<Preemption> preemptions = new ArrayList<>();
    private final List<Left> left = new ArrayList<>();
    private final Set<String> placed = new HashSet<>();
    private final Set<String> takers = new HashSet<>();
    private final WaitingPeriods periods;

    PlanDraft(Farm farm, Backfill backfill, Preemptor preemptor) {
        this.farm = farm;
        this.backfill = backfill;
        this.preemptor = preemptor;
        this.periods = new WaitingPeriods(farm, this::isPlaced);
    }

    void start(Start start) {
        placed.add(start.task().id());
        if (start.host().isCloud()) {
            orders.add(start);
            leave(start.task(), CloudReason.ordering(start.host().requireCloud()));
        } else {
            starts.add(start);
        }
    }

    /** @param make carries the attempt out on the farm */
    void preempt(Attempt attempt, Function<Attempt, Start> make) {
        List<Running> victims = attempt.victims().stream().map(Occupant::run).toList();
        List<Running> elsewhere = attempt.victims().stream()
                .filter(victim -> !attempt.agent().holds(victim))
                .map(Occupant::run)
                .toList();
        preemptions.add(new Preemption(make.apply(attempt), victims, elsewhere));
        takers.add(attempt.task().id());
        leave(attempt.task(), Reason.CLEAN_UP);
    }

    void leave(Task task, @Nullable Reason reason) {
        leave(List.of(task), reason);
    }

    /** @param reason null if they fit nowhere, which is explained by the farm as the pass leaves it */
    void leave(List<Task> alike, @Nullable Reason reason) {
        if (!alike.isEmpty()) {
            left.add(new Left(alike, reason));
        }
    }

    /** Whether it has a start or an order. */
    boolean isPlaced(Task task) {
        return placed.contains(task.id());
    }

    /** The groups of all other tasks, with each of these in one of its own. */
    List<TaskGroup> unstarted(Set<String> apart) {
        Set<String> ids = new HashSet<>(placed);
        ids.addAll(apart);
        List<TaskGroup> groups = Groups.apart(farm.groups(), ids, farm.waiting());
        return placed.isEmpty()
                ? groups
                : groups.stream().filter(group -> !isPlaced(group.oldest())).toList();
    }

    void passAgainAt(double time) {
        periods.endAt(time);
    }

    Plan finish() {
        List<Verdict> verdicts = left.stream().map(this::verdict).toList();
        BackfillResult result = backfill.result();
        boolean orderMatters = preemptor.anyHeld()
                || verdicts.stream().anyMatch(verdict -> verdict.obstacle().dependsOnOrder());
        boolean goOn = !preemptions.isEmpty()
                || orderMatters && !result.holders().isEmpty()
                || !starts.isEmpty() && !verdicts.isEmpty() && (orderMatters || startsMayUnblock(verdicts));
        if (orderMatters) {
            periods.endAt(backfill.nextChange());
        }
        if (!verdicts.isEmpty()) {
            periods.endAt(farm.sizes().nextLapse());
        }
        double periodEnds = periods.firstEnd(preemptor::entitledFrom, orderMatters);
        return new Plan(
                starts,
                orders,
                preemptions,
                withdrawn(verdicts),
                verdicts,
                timedOut(verdicts),
                result,
                goOn ? farm.now() : periodEnds,
                periodEnds);
    }

    private Verdict verdict(Left some) {
        Task task = some.tasks().get(0);
        Reason reason = some.reason();
        boolean asAtEnd = reason == null || reason.obstacle().capped() && farm.capOn(task) != null;
        return new Verdict(some.tasks(), asAtEnd ? Diagnosis.whyWaiting(task, farm) : reason);
    }

    /** A nominated task is alone in its group. */
    private Set<String> withdrawn(List<Verdict> verdicts) {
        Set<String> nominated = farm.memory().nominations().keySet();
        return nominated.isEmpty()
                ? Set.of()
                : verdicts.stream()
                        .filter(verdict -> nominated.contains(verdict.example().id())
                                && !verdict.obstacle().keepsNomination())
                        .map(verdict -> verdict.example().id())
                        .collect(Collectors.toSet());
    }

    private List<Wait> timedOut(List<Verdict> verdicts) {
        Predicate<Task> isDue = task -> !farm.isAhead(task.timesOutAt());
        if (farm.groups().stream().map(TaskGroup::oldest).noneMatch(isDue)) {
            return List.of();
        }
        // Nobody is to have been stopped for a task that then fails.
        return verdicts.stream()
                .filter(verdict -> verdict.obstacle() != Obstacle.ORDERED && !isTaker(verdict))
                .flatMap(
                        verdict -> verdict.tasks().stream().filter(isDue).map(task -> new Wait(task, verdict.reason())))
                .toList();
    }

    private boolean isTaker(Verdict verdict) {
        String id = verdict.example().id();
        return verdict.obstacle() == Obstacle.CLEAN_UP
                && (farm.memory().nominations().containsKey(id) || takers.contains(id));
    }

    /**
     * A start can make a preemption fair, and can give a build its place under maxBuilds. And a block that runs again makes the
     * tasks in it nested again.
     */
    private boolean startsMayUnblock(List<Verdict> verdicts) {
        return farm.policy().preemptsAnywhere()
                || starts.stream().anyMatch(start -> farm.nesting().isNamedAsParent(start.task()))
                || verdicts.stream().anyMatch(verdict -> verdict.obstacle() == Obstacle.MAX_BUILDS);
    }

    private record Left(List<Task> tasks, @Nullable Reason reason) {}
}
