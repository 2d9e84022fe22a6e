package io.jenkins.plugins.fairlane.engine.order;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.LabelState;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Ranks every task afresh for each turn. */
public final class PlainQueue {
    private final Farm farm;
    private final List<Task> tasks;
    private final Map<Task, Double> overtakers = new HashMap<>();
    private final Set<TeamQueue.Key> postponed = new HashSet<>();
    private int level = Integer.MIN_VALUE;
    private boolean stalled;

    public PlainQueue(Farm farm, List<Task> tasks) {
        this.farm = farm;
        this.tasks = new ArrayList<>(tasks);
    }

    public @Nullable Rank next() {
        if (tasks.isEmpty()) {
            return null;
        }
        List<Rank> ranks = tasks.stream().map(this::rank).sorted().toList();
        int best = farm.priorities().level(ranks.get(0).task());
        if (best != level) {
            level = best;
            resumePostponed();
        }
        Rank next = ranks.stream()
                .filter(rank -> farm.priorities().level(rank.task()) == best && !postponed.contains(key(rank.task())))
                .findFirst()
                .orElse(null);
        if (next == null) {
            stalled = true;
            postponed.clear();
            next = ranks.get(0);
        }
        tasks.remove(next.task());
        return next;
    }

    public void deferAsOvertaker(Task task, double work) {
        tasks.add(task);
        overtakers.put(task, work);
    }

    public boolean postpone(Task task) {
        if (!stalled) {
            tasks.add(task);
            postponed.add(key(task));
        }
        return !stalled;
    }

    public void resumePostponed() {
        stalled = false;
        postponed.clear();
    }

    private Rank rank(Task task) {
        LabelState label = farm.label(task.label());
        return new Rank(
                new Rank.OfTeam(
                                farm.priorities().level(task),
                                holdsOthers(task),
                                label,
                                task,
                                farm.policy(),
                                new Contenders(farm).firstLevel(label))
                        .refresh(),
                new Rank.OfBuild().refresh(task, farm, label.labelAgents()),
                overtakers.containsKey(task),
                overtakers.getOrDefault(task, 0.0),
                new Deadlines(farm)
                        .inItsBuild(new Deadlines(farm).turnsOf(task, task).apply(task)));
    }

    /** Equal for tasks that are postponed together. */
    private TeamQueue.Key key(Task task) {
        return new TeamQueue.Key(
                holdsOthers(task),
                farm.label(task.label()),
                task.account().name(),
                task.team().name(),
                task.promotion(),
                farm.shape(task));
    }

    private boolean holdsOthers(Task task) {
        return farm.priorities().holdsOthers(task);
    }
}
