package io.jenkins.plugins.fairlane.engine.order;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.LabelState;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.farm.TeamShare;
import io.jenkins.plugins.fairlane.engine.policy.Team;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The waiting tasks of one team with one label and priority. They share every step of the order but the last two.
 * Tasks are read in order of submission, and only those whose build already holds something are sorted further.
 */
final class Lane {
    private final Farm farm;
    private final Key key;
    private final LabelState scope;
    private final TeamShare share;
    private final Predicate<Task> dismiss;
    private final List<Task> submitted = new ArrayList<>();
    private final Map<LineKey, Line> lines = new HashMap<>();
    private final NavigableSet<Line> byRank =
            new TreeSet<>((one, other) -> one.rank().compareTo(other.rank()));
    private int read;
    private @Nullable BuildRank head;
    private double loadPerWeight;

    Lane(Farm farm, Key key, Team team, Predicate<Task> dismiss) {
        this.farm = farm;
        this.key = key;
        this.scope = farm.scope(key.label());
        this.share = scope.share(team);
        this.dismiss = dismiss;
    }

    /** The order of lanes of one priority, as of their last {@link #refresh}. */
    static int compare(Lane one, Lane other) {
        int order = Boolean.compare(other.key.holdsOthers(), one.key.holdsOthers());
        order = order != 0 ? order : Double.compare(one.loadPerWeight, other.loadPerWeight);
        if (order == 0 && one.share != other.share) {
            order = Float.compare(one.share.recentUsePerWeight(), other.share.recentUsePerWeight());
        }
        return order != 0 ? order : one.head().compareTo(other.head());
    }

    String team() {
        return key.team();
    }

    void add(Task task) {
        submitted.add(task);
    }

    /** Finds the lane's next task and its place as things stand now. False if none is left. */
    boolean refresh() {
        BuildRank unread = foremostUnread();
        BuildRank lined = bestLined();
        head = unread == null || lined != null && lined.compareTo(unread) < 0 ? lined : unread;
        loadPerWeight = share.loadPerWeight();
        return head != null;
    }

    /** Removes the task that {@link #refresh} found. */
    Turn take() {
        Turn turn = head().turn();
        if (read < submitted.size() && submitted.get(read) == turn.task()) {
            read++;
        } else {
            Line line = byRank.pollFirst();
            line.turns.remove();
            file(line);
        }
        return turn;
    }

    void putBack(Turn turn) {
        Task task = turn.task();
        Line line =
                lines.computeIfAbsent(new LineKey(task.build().id(), task.spec().minAgents()), absent -> new Line());
        Turn first = line.turns.peek();
        line.turns.add(turn);
        if (first == null || turn.compareTo(first) < 0) {
            if (first != null) {
                byRank.remove(line);
            }
            file(line);
        }
    }

    /** The task's build holds less than it did. */
    void rankAgain(Task gone) {
        if (byRank.isEmpty() || !gone.team().name().equals(key.team())) {
            return;
        }
        List<Line> moved = byRank.stream()
                .filter(line -> line.rank()
                        .turn()
                        .task()
                        .build()
                        .id()
                        .equals(gone.build().id()))
                .toList();
        moved.forEach(byRank::remove);
        moved.forEach(this::file);
    }

    private BuildRank head() {
        return Objects.requireNonNull(head);
    }

    private @Nullable BuildRank foremostUnread() {
        for (; read < submitted.size(); read++) {
            Task task = submitted.get(read);
            if (dismiss.test(task)) {
                continue;
            }
            Turn turn = Turn.first(task);
            if (isLinedUp(task)) {
                putBack(turn);
                continue;
            }
            BuildRank rank = BuildRank.of(turn, farm, scope.labelAgents());
            if (rank.isForemost(farm.policy())) {
                return rank;
            }
            putBack(turn);
        }
        return null;
    }

    /** Spares ranking each task of a wide build whose line is already known to be behind the foremost. */
    private boolean isLinedUp(Task task) {
        Line line = lines.isEmpty()
                ? null
                : lines.get(new LineKey(task.build().id(), task.spec().minAgents()));
        return line != null && !line.turns.isEmpty() && !line.rank().isForemost(farm.policy());
    }

    /** Starts only make ranks worse, so a line whose stored rank is still right and first is truly first. */
    private @Nullable BuildRank bestLined() {
        while (!byRank.isEmpty()) {
            Line line = byRank.pollFirst();
            while (!line.turns.isEmpty() && dismiss.test(line.turns.element().task())) {
                line.turns.remove();
            }
            file(line);
            if (!line.turns.isEmpty() && byRank.first() == line) {
                return line.rank();
            }
        }
        return null;
    }

    private void file(Line line) {
        if (!line.turns.isEmpty()) {
            line.rank = BuildRank.of(line.turns.element(), farm, scope.labelAgents());
            byRank.add(line);
        }
    }

    /** @param shape given where owners may postpone a lane, since that must not delay tasks that fit other agents */
    record Key(
            boolean holdsOthers,
            String label,
            String team,
            @Nullable Shape shape) {}

    private record LineKey(String build, int minAgents) {}

    /** The turns of one build. */
    private static final class Line {
        private final PriorityQueue<Turn> turns = new PriorityQueue<>(2);
        private @Nullable BuildRank rank;

        BuildRank rank() {
            return Objects.requireNonNull(rank);
        }
    }
}
