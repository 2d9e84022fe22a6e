package io.jenkins.plugins.fairlane.engine.order;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.LabelState;
import io.jenkins.plugins.fairlane.engine.farm.TaskPriorities;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Hands out waiting tasks one at a time by {@link Rank}, which every start changes, without sorting them all again. */
public final class SchedulingQueue {
    private final Farm farm;
    private final Predicate<Task> dismiss;
    private final Deadlines deadlines;

    /** The tasks of each level that has not come up yet. Most are dismissed when it does, and never sorted. */
    private final NavigableMap<Integer, List<Task>> levels;

    private final PriorityQueue<TeamQueue> teams =
            new PriorityQueue<>((one, other) -> one.head().compareTo(other.head()));
    private final List<TeamQueue> postponed = new ArrayList<>();
    private @Nullable TeamQueue current;

    /** Whether every team has been postponed since the last start, so that postponing is of no more use. */
    private boolean stalled;

    /**
     * @param tasks in the order of submission
     * @param dismiss settles a task whose turn could change nothing, and says so; such a task is not handed out
     */
    public SchedulingQueue(Farm farm, List<Task> tasks, Predicate<Task> dismiss) {
        this.farm = farm;
        this.dismiss = dismiss;
        this.deadlines = new Deadlines(farm);
        Map<Integer, List<Task>> byLevel = new HashMap<>();
        for (Task task : tasks) {
            byLevel.computeIfAbsent(farm.priorities().level(task), absent -> new ArrayList<>())
                    .add(task);
        }
        this.levels = new TreeMap<>(byLevel);
    }

    /** The next task; null when all have had their turn. */
    public @Nullable Rank next() {
        TeamQueue team = current;
        current = null;
        while (true) {
            // Starts only move teams back, so a team that is first after a refresh is truly first.
            if (team != null && team.refresh()) {
                if (teams.isEmpty() || team.head().compareTo(teams.element().head()) <= 0) {
                    current = team;
                    return team.take();
                }
                teams.add(team);
            }
            if (teams.isEmpty() && !postponed.isEmpty()) {
                resumePostponed();
                stalled = true;
            }
            while (teams.isEmpty() && !levels.isEmpty()) {
                stalled = false;
                open(levels.firstKey());
            }
            team = teams.poll();
            if (team == null) {
                return null;
            }
        }
    }

    /** The task just handed out comes again, ranked as an overtaker. */
    public void deferAsOvertaker(Rank rank, double work) {
        Objects.requireNonNull(current).putBack(rank.turn(), true, work);
    }

    /**
     * The task just handed out, and those like it, let others of its priority go first until {@link #resumePostponed}.
     * False, and nothing happens, if all others have had that chance.
     */
    public boolean postpone(Rank rank) {
        if (stalled) {
            return false;
        }
        Objects.requireNonNull(current).putBack(rank.turn(), rank.overtaker(), rank.work());
        postponed.add(current);
        current = null;
        return true;
    }

    /**
     * An owner may no longer need its agent after this start. Those whom it cannot help would be postponed again.
     *
     * @param yields whether a task, and every other of its team, priority and shape, is sure to be postponed now
     */
    public void resumePostponed(Start start, Predicate<Task> yields) {
        stalled = false;
        postponed.removeIf(team -> {
            boolean affected =
                    team.isAffectedBy(start) && !yields.test(team.head().task());
            if (affected) {
                file(team);
            }
            return affected;
        });
    }

    private void resumePostponed() {
        stalled = false;
        postponed.forEach(this::file);
        postponed.clear();
    }

    /** These tasks have left their agents, which may move their teams forward, and their builds within them. */
    public void reconsider(List<Task> gone) {
        Set<String> names = gone.stream().map(task -> task.team().name()).collect(Collectors.toSet());
        teams.removeIf(team -> names.contains(team.team()) && postponed.add(team));
        for (Task task : gone) {
            postponed.forEach(team -> team.rankAgain(task));
            Objects.requireNonNull(current).rankAgain(task);
        }
        resumePostponed();
    }

    private void open(int level) {
        Predicate<Task> leaves =
                TaskPriorities.isOfAwaitedTasks(level) ? task -> isDemoted(task, level) || dismiss.test(task) : dismiss;
        Map<TeamQueue.Key, TeamQueue> byKey = new LinkedHashMap<>();
        for (Task task : levels.remove(level)) {
            if (leaves.test(task)) {
                continue;
            }
            boolean holdsOthers = farm.memory().backfill().of(task).holdsOthers();
            LabelState label = farm.label(task.label());
            TeamQueue.Key key = new TeamQueue.Key(
                    holdsOthers,
                    label,
                    task.team().name(),
                    task.promotion(),
                    label.labelAgents().hasOwners() ? farm.shape(task) : null);
            TeamQueue team = byKey.get(key);
            if (team == null) {
                Rank.OfTeam rank = new Rank.OfTeam(level, holdsOthers, label, task);
                team = new TeamQueue(farm, key, rank, leaves);
                byKey.put(key, team);
            }
            team.add(deadlines.turnOf(task));
        }
        byKey.values().forEach(this::file);
    }

    /** A task stops being awaited when a sibling starts, and then takes its turn with all the others. */
    private boolean isDemoted(Task task, int level) {
        int now = farm.priorities().level(task);
        if (now != level) {
            List<Task> others = levels.computeIfAbsent(now, absent -> new ArrayList<>());
            others.add(-Collections.binarySearch(others, task, Task.BY_SUBMISSION) - 1, task);
        }
        return now != level;
    }

    private void file(TeamQueue team) {
        if (team.refresh()) {
            teams.add(team);
        }
    }
}
