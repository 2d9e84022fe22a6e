package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.backfill.Attempt;
import io.jenkins.plugins.fairlane.engine.backfill.Backfill;
import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.LabelState;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.plan.BackfillResult;
import io.jenkins.plugins.fairlane.engine.plan.CloudReason;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Preemption;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.preemption.Preemptor;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Collects a pass's decisions, and works out when the next pass is due. */
final class PlanDraft {
    private final Farm farm;
    private final Backfill backfill;
    private final Preemptor preemptor;
    private final List<Start> starts = new ArrayList<>();
    private final List<Start> orders = new ArrayList<>();
    private final List<Preemption> preemptions = new ArrayList<>();
    private final List<Wait> waits;
    private final List<Wait> timedOut = new ArrayList<>();
    private double nextPassAt = Double.POSITIVE_INFINITY;
    /** Whether some task fits an agent and still may not start, which a change of order can undo. */
    private boolean anyHeld;

    PlanDraft(Farm farm, Backfill backfill, Preemptor preemptor) {
        this.farm = farm;
        this.backfill = backfill;
        this.preemptor = preemptor;
        this.waits = new ArrayList<>(farm.snapshot().waiting().size());
    }

    void start(Start start) {
        if (start.host().isCloud()) {
            orders.add(start);
            waits.add(new Wait(
                    start.task(),
                    new CloudReason.Ordering(Objects.requireNonNull(start.host().cloud()))));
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
        leave(attempt.task(), new Reason.CleanUp());
    }

    void leave(Task task, Reason reason) {
        Wait wait = new Wait(task, reason);
        waits.add(wait);
        anyHeld = anyHeld || reason.dependsOnOrder();
        passAgainAt(preemptor.entitledFrom(task));
        passAgainAt(task.prefersUntil());
        passAgainAt(task.timesOutAt());
        // Nobody is to have been stopped for a task that then fails.
        if (task.timesOutAt() <= farm.now() + Task.TIME_TOLERANCE && !isTaker(task, reason)) {
            timedOut.add(wait);
        }
    }

    /** The waiting tasks that have neither a start nor an order, in the order of submission. */
    List<Task> unstarted() {
        Set<String> started = Stream.concat(starts.stream(), orders.stream())
                .map(start -> start.task().id())
                .collect(Collectors.toSet());
        List<Task> waiting = farm.snapshot().waiting();
        return started.isEmpty()
                ? waiting
                : waiting.stream().filter(task -> !started.contains(task.id())).toList();
    }

    Plan finish() {
        BackfillResult result = backfill.result();
        boolean orderMatters = anyHeld || preemptor.anyHeld();
        boolean goOn = !preemptions.isEmpty()
                || orderMatters && !result.holders().isEmpty()
                || !starts.isEmpty() && !waits.isEmpty() && (orderMatters || startsMayUnblock());

        farm.labels().forEach(this::wakeAfterRests);
        if (!farm.policy().bookings().isEmpty()) {
            // A task that no longer fits before a booking gives up what it has reserved or waited for there.
            waits.forEach(wait -> passAgainAt(Math.ceil(farm.constraints().tooLateForBooking(wait.task()))));
        }
        if (orderMatters) {
            passAgainAt(backfill.nextChange());
            waits.forEach(wait -> passAgainAt(farm.priorities().starvesAt(wait.task())));
            if (farm.policy().agingSeconds() > 0) {
                waits.forEach(wait -> passAgainAt(wait.task().nextAgingAfter(farm.now(), farm.policy())));
            }
        }
        return new Plan(
                starts, orders, preemptions, waits, timedOut, result, goOn ? farm.now() : nextPassAt, nextPassAt);
    }

    private boolean isTaker(Task task, Reason reason) {
        return reason instanceof Reason.CleanUp
                && (farm.memory().nominations().containsKey(task.id())
                        || preemptions.stream()
                                .anyMatch(preemption -> preemption.taker().task() == task));
    }

    /**
     * A start can make a preemption fair, and can give a build its place under maxBuilds. And a block that runs again makes the
     * tasks in it nested again.
     */
    private boolean startsMayUnblock() {
        return farm.policy().preemptsAnywhere()
                || starts.stream().anyMatch(start -> farm.nesting().isNamedAsParent(start.task()))
                || waits.stream().anyMatch(wait -> wait.reason() instanceof Reason.JobCap);
    }

    private void wakeAfterRests(LabelState label) {
        for (AgentState agent : label.agents()) {
            if (agent.resting()) {
                // One that was tried in this pass begins a new rest.
                boolean restedBefore = agent.restsUntil() > farm.now() + Task.TIME_TOLERANCE;
                passAgainAt(
                        restedBefore
                                ? agent.restsUntil()
                                : farm.now() + farm.policy().halfLifeSeconds());
            }
        }
    }

    void passAgainAt(double time) {
        if (time > farm.now() + Task.TIME_TOLERANCE) {
            nextPassAt = Math.min(nextPassAt, time);
        }
    }
}
