package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.farm.Nesting;
import io.jenkins.plugins.fairlane.engine.farm.SupersededTasks;
import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.policy.BuildOrder;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A plan's reasons, task by task. One whose agents are simply busy is also told what has gone before it, and why. */
public final class Reasons {
    private static final String AWAITED_FIRST =
            "%s; a nested task of worse priority went first, since a running block waits for it";

    /** While Fairlane only observes, no victim is stopped. */
    static final Reason WOULD_PREEMPT = Reason.of(Obstacle.CLEAN_UP, "would preempt a running task");

    private final Snapshot snapshot;
    private final SupersededTasks superseded;
    private final Map<String, Verdict> verdicts;
    private final List<Running> awaited;
    private final Map<Line, Task> youngestStarted = new HashMap<>();
    private final Map<Line, Double> latestWorseStarts = new HashMap<>();

    public Reasons(Snapshot snapshot, Plan plan) {
        this.snapshot = snapshot;
        verdicts = plan.verdictsByTask();
        Nesting nesting = new Nesting(snapshot);
        superseded = new SupersededTasks(snapshot, nesting);
        awaited = snapshot.running().stream()
                .filter(run -> nesting.isNested(run.task()) && nesting.runningBeside(run.task()) == 1)
                .toList();
        BinaryOperator<Task> younger = BinaryOperator.maxBy(
                Comparator.comparingDouble(task -> task.build().began()));
        Stream.concat(
                        snapshot.running().stream().map(Running::task),
                        plan.starts().stream().map(Start::task))
                .filter(task -> snapshot.policy().buildOrder() == BuildOrder.SHORTEST)
                .filter(task -> task.promotion() == null && !task.spec().wantsSeveralAgents() && task.parent() == null)
                .forEach(task -> youngestStarted.merge(lineOf(task), task, younger));
    }

    /** Null if the plan starts it. */
    public @Nullable Reason of(Task task) {
        Verdict verdict = verdicts.get(task.id());
        if (verdict == null) {
            return null;
        }
        Reason reason = verdict.reason();
        if (reason.obstacle() == Obstacle.CLEAN_UP && !snapshot.agentsOf(task).enforcedAnywhere()) {
            return WOULD_PREEMPT;
        }
        boolean enforced = snapshot.agentsOf(task).enforcedEverywhere();
        if (enforced && reason.obstacle().waitsForATurn() && superseded.goesLast(task)) {
            return new Reason.Superseded(reason);
        }
        boolean inTurn = task.preemptions() == 0 && enforced;
        boolean busy = inTurn && reason.obstacle() == Obstacle.EXECUTORS;
        if ((busy || inTurn && reason.obstacle() == Obstacle.IN_LINE) && isPassedByShorter(task)) {
            return new Reason.ShorterFirst(reason);
        }
        return busy && isPassedByAwaited(task) ? Reason.of(Obstacle.ROOM, AWAITED_FIRST, reason.wording()) : reason;
    }

    private boolean isPassedByShorter(Task task) {
        Task ahead = youngestStarted.get(lineOf(task));
        return ahead != null && ahead.build().began() > task.build().began() && ahead.submitted() > task.submitted();
    }

    private boolean isPassedByAwaited(Task task) {
        Line anyTeam = new Line("", task.spec().priority(), task.label());
        return task.submitted() < latestWorseStarts.computeIfAbsent(anyTeam, this::latestWorseStart);
    }

    private double latestWorseStart(Line line) {
        double latest = Double.NEGATIVE_INFINITY;
        for (Running run : awaited) {
            Host host = snapshot.fleet().host(run.agent());
            if (run.task().spec().priority() > line.priority()
                    && host != null
                    && snapshot.fleet().agentsOf(line.agents()).contains(host)) {
                latest = Math.max(latest, run.started());
            }
        }
        return latest;
    }

    private Line lineOf(Task task) {
        List<Host> clouds = snapshot.agentsOf(task).clouds();
        String agents = clouds.isEmpty() ? task.label() : clouds.get(0).name();
        return new Line(task.account().name(), task.spec().priority(), agents);
    }

    /** Tasks that only the order of builds sets apart. */
    private record Line(String account, int priority, String agents) {}
}
