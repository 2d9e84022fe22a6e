package io.jenkins.plugins.fairlane.engine.order;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.LabelState;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.policy.Account;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Promotion;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The waiting tasks of one account with one label and priority, which tie in the first three steps of their {@link Rank}.
 * They are read in the order of their {@link Turn}s, and only those whose build is not foremost are sorted further.
 */
final class TeamQueue {
    /** One whose head is not known comes before any other with its share, so that it is found out in time. */
    static final Comparator<TeamQueue> FIRST = (one, other) -> {
        if (one.head != null && other.head != null) {
            return one.head.compareTo(other.head);
        }
        int order = one.team.compareWith(other.team);
        return order != 0 ? order : Boolean.compare(one.head != null, other.head != null);
    };

    private final Farm farm;
    private final Key key;
    private final LabelAgents label;
    private final Rank.OfTeam team;
    private final UnreadTasks unread;
    private final Map<BuildKey, BuildQueue> builds = new HashMap<>();
    private final NavigableSet<BuildQueue> byRank =
            new TreeSet<>((one, other) -> one.head().compareTo(other.head()));
    private boolean headIsUnread;
    private @Nullable Rank head;

    TeamQueue(Farm farm, Key key, Rank.OfTeam team, UnreadTasks unread) {
        this.farm = farm;
        this.key = key;
        this.label = key.label().labelAgents();
        this.team = team;
        this.unread = unread;
    }

    Account account() {
        return team.account();
    }

    /** Whether the start may change which of these tasks is first, or where that one may start. */
    boolean isAffectedBy(Start start) {
        Task starter = start.task();
        return label.contains(start.host())
                || label.hasOwner(starter.team())
                || starter.account().name().equals(account().name())
                || farm.deadlocks().isKnownToNest(starter)
                || starter.team().capped()
                || label.keepsIdle()
                || !start.task().resources().isEmpty();
    }

    UnreadTasks unread() {
        return unread;
    }

    /** Brings its share up to date, and leaves its tasks until it comes to the front. */
    TeamQueue forgetHead() {
        team.refresh();
        head = null;
        return this;
    }

    /** Finds the next task and its rank as things stand now. False if none is left. */
    boolean refresh() {
        team.refresh();
        Rank next = foremostUnread();
        Rank sorted = bestSorted();
        headIsUnread = next != null && (sorted == null || next.compareTo(sorted) < 0);
        head = headIsUnread ? next : sorted;
        return head != null;
    }

    /** Settles the tasks that were set aside and rank before this, and takes the others back. */
    void catchUp(Rank reached) {
        int order = team.compareWith(reached.team());
        if (order < 0) {
            unread.settleAll();
        } else if (order > 0) {
            unread.takeBack();
        } else {
            unread.settle(
                    turn -> new Rank(team, Rank.OfBuild.atBest(turn.task(), farm), false, 0, turn).compareTo(reached)
                            < 0,
                    turn -> rank(turn).compareTo(reached) < 0);
        }
    }

    /** What {@link #refresh} found. */
    Rank head() {
        return Objects.requireNonNull(head);
    }

    /** Removes the head. */
    Rank take() {
        if (headIsUnread) {
            unread.remove();
        } else {
            BuildQueue build = byRank.pollFirst();
            build.tasks.remove();
            file(build);
        }
        return head();
    }

    void putBack(Turn turn, boolean overtaker, double work) {
        Task task = turn.task();
        BuildQueue build = builds.computeIfAbsent(
                new BuildKey(task.build().id(), task.spec().minAgents()), absent -> new BuildQueue());
        Rank rank = new Rank(team, build.rank, overtaker, work, turn);
        boolean leads = build.tasks.isEmpty() || rank.compareTo(build.head()) < 0 && byRank.remove(build);
        build.tasks.add(rank);
        if (leads) {
            file(build);
        }
    }

    /** The task's build holds less than it did. */
    void rankAgain(Task gone) {
        if (gone.account().name().equals(account().name())) {
            List<BuildQueue> moved = byRank.stream()
                    .filter(build ->
                            build.head().task().build().id().equals(gone.build().id()))
                    .toList();
            moved.forEach(byRank::remove);
            moved.forEach(this::file);
        }
    }

    private @Nullable Rank foremostUnread() {
        for (Turn turn = unread.peek(); turn != null; turn = unread.peek()) {
            Rank rank = rank(turn);
            if (rank.build().isForemost()) {
                return rank;
            }
            unread.remove();
            putBack(turn, false, 0);
        }
        return null;
    }

    private Rank rank(Turn turn) {
        return new Rank(team, new Rank.OfBuild().refresh(turn.task(), farm, label), false, 0, turn);
    }

    /** Starts only make ranks worse, so a build that is still first after a refresh is truly first. */
    private @Nullable Rank bestSorted() {
        while (!byRank.isEmpty()) {
            BuildQueue build = byRank.pollFirst();
            while (!build.tasks.isEmpty() && unread.dismisses(build.head().task())) {
                build.tasks.remove();
            }
            file(build);
            if (!build.tasks.isEmpty() && byRank.first() == build) {
                return build.head();
            }
        }
        return null;
    }

    private void file(BuildQueue build) {
        if (!build.tasks.isEmpty()) {
            build.rank.refresh(build.head().task(), farm, label);
            byRank.add(build);
        }
    }

    /**
     * @param team given, like the shape, where owners may postpone a queue, since that must not delay other teams' tasks,
     *     or those that fit other agents
     */
    record Key(
            boolean holdsOthers,
            LabelState label,
            String account,
            @Nullable String team,
            @Nullable Promotion promotion,
            @Nullable Shape shape) {}

    private record BuildKey(String build, int minAgents) {}

    /** The sorted tasks of one build. Its head and rank change only while it is out of {@link #byRank}. */
    private static final class BuildQueue {
        private final PriorityQueue<Rank> tasks = new PriorityQueue<>(2);
        private final Rank.OfBuild rank = new Rank.OfBuild();

        Rank head() {
            return tasks.element();
        }
    }
}
