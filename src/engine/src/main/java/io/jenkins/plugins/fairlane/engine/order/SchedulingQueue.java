package io.jenkins.plugins.fairlane.engine.order;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.LabelState;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.farm.TaskPriorities;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.policy.BackfillMethod;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskGroup;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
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
    private final Dismissal dismissal;
    private final Deadlines deadlines;
    private final Contenders contenders;

    /** The groups of each level that has not come up yet. */
    private final NavigableMap<Integer, List<TaskGroup>> levels = new TreeMap<>();

    private final PriorityQueue<TeamQueue> teams = new PriorityQueue<>(TeamQueue.FIRST);

    /** Those with tasks set aside, whose turns would change nothing as things stand. */
    private final Set<TeamQueue> behind = new LinkedHashSet<>();

    private final List<TeamQueue> postponed = new ArrayList<>();
    private @Nullable TeamQueue current;
    private int level;

    /** Whether every team has been postponed since the last start, so that postponing is of no more use. */
    private boolean stalled;

    /**
     * @param groups each of one shape and priority
     * @param dismissal the tasks that it settles are not handed out
     */
    public SchedulingQueue(Farm farm, List<TaskGroup> groups, Dismissal dismissal) {
        this.farm = farm;
        this.dismissal = (slice, lastingOnly) -> isDemoted(slice.example()) ? null : dismissal.of(slice, lastingOnly);
        this.deadlines = new Deadlines(farm);
        this.contenders = new Contenders(farm);
        groups.forEach(this::add);
    }

    /** The next task; null when all have had their turn. */
    public @Nullable Rank next() {
        for (Rank next = nextOfAll(); next != null; next = nextOfAll()) {
            Task task = next.task();
            if (isDemoted(task)) {
                add(TaskGroup.of(task));
                continue;
            }
            Dismissal.Slice slice = Dismissal.Slice.of(task);
            Dismissal.Settlement settlement = dismissal.of(slice);
            if (settlement == null) {
                return next;
            }
            settlement.leave().accept(slice.tasks());
        }
        return null;
    }

    /** To be called before the task just handed out starts, reserves or preempts, which may give those behind it a chance. */
    public void catchUp(Rank reached) {
        for (TeamQueue team : behind) {
            team.catchUp(reached);
            if (team != current) {
                teams.remove(team);
                file(team);
            }
        }
        behind.clear();
    }

    private @Nullable Rank nextOfAll() {
        TeamQueue team = current;
        current = null;
        while (true) {
            // Starts only move teams back, so a team that is first after a refresh is truly first.
            if (team != null && refresh(team)) {
                if (teams.isEmpty() || TeamQueue.FIRST.compare(team, teams.element()) <= 0) {
                    current = team;
                    return team.take();
                }
                teams.add(team);
            }
            if (teams.isEmpty()) {
                refill();
            }
            team = teams.poll();
            if (team == null) {
                return null;
            }
        }
    }

    private boolean refresh(TeamQueue team) {
        boolean any = team.refresh();
        if (team.unread().hasSetAside()) {
            behind.add(team);
        }
        return any;
    }

    /** Every team has had its turns, but for the postponed ones. */
    private void refill() {
        behind.forEach(team -> team.unread().settleAll());
        behind.clear();
        if (!postponed.isEmpty()) {
            resumePostponed();
            stalled = true;
        }
        while (teams.isEmpty() && !levels.isEmpty()) {
            stalled = false;
            open();
        }
    }

    /**
     * The task just handed out comes again, ranked as an overtaker. False, and nothing happens, if it has been, or if
     * overtakers simply go in order. One without a prediction comes last among them.
     */
    public boolean deferAsOvertaker(Rank rank) {
        if (rank.overtaker() || farm.policy().backfill() != BackfillMethod.RESERVE) {
            return false;
        }
        Double seconds = farm.memory().jobs().prediction(rank.task());
        double work = seconds == null
                ? Double.POSITIVE_INFINITY
                : seconds * rank.task().load();
        Objects.requireNonNull(current).putBack(rank.turn(), true, work);
        return true;
    }

    /**
     * The task just handed out, and those like it, let others of its priority go first until {@link #resumePostponed}.
     * False, and nothing happens, if all others have had that chance.
     */
    public boolean postpone(Rank rank) {
        if (stalled) {
            return false;
        }
        catchUp(rank);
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
        Set<String> names =
                gone.stream().map(task -> task.account().at(0).name()).collect(Collectors.toSet());
        teams.removeIf(team -> names.contains(team.account().at(0).name()) && postponed.add(team));
        for (Task task : gone) {
            postponed.forEach(team -> team.rankAgain(task));
            Objects.requireNonNull(current).rankAgain(task);
        }
        resumePostponed();
    }

    private void add(TaskGroup group) {
        levels.computeIfAbsent(farm.priorities().level(group.oldest()), absent -> new ArrayList<>())
                .add(group);
    }

    private void open() {
        level = levels.firstKey();
        Map<TeamQueue.Key, TeamQueue> byKey = new LinkedHashMap<>();
        for (TaskGroup group : levels.remove(level)) {
            if (dismissal.settlesForGood(Dismissal.Slice.of(group))) {
                continue;
            }
            Task task = group.oldest();
            boolean holdsOthers = group.tasks().size() == 1 && farm.priorities().holdsOthers(task);
            LabelState label = farm.label(task.label());
            Shape shape = label.labelAgents().hasOwners() ? farm.shape(task) : null;
            String whose = shape == null ? null : task.team().name();
            TeamQueue.Key key =
                    new TeamQueue.Key(holdsOthers, label, task.account().name(), whose, task.promotion(), shape);
            TeamQueue team = byKey.get(key);
            if (team == null) {
                Rank.OfTeam rank =
                        new Rank.OfTeam(level, holdsOthers, label, task, farm.policy(), contenders.firstLevel(label));
                team = new TeamQueue(farm, key, rank, new UnreadTasks(deadlines, dismissal));
                byKey.put(key, team);
            }
            team.unread().add(group);
        }
        byKey.values().forEach(this::file);
    }

    /** A task stops being awaited when a sibling starts, and then takes its turn with all the others. */
    private boolean isDemoted(Task task) {
        return TaskPriorities.isOfAwaitedTasks(level) && farm.priorities().level(task) != level;
    }

    private void file(TeamQueue team) {
        teams.add(team.forgetHead());
    }
}
