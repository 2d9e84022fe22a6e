package io.jenkins.plugins.fairlane.engine.order;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskGroup;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Gives the tasks of a {@link TeamQueue}'s groups in the order of their {@link Turn}s, and works out few turns beyond those. */
final class UnreadTasks {
    private final Deadlines deadlines;
    private final Dismissal dismissal;
    private final PriorityQueue<Cursor> cursors = new PriorityQueue<>(this::compare);

    /** Those whose turns would change nothing as things stand. */
    private final Map<Cursor, Dismissal.Settlement> setAside = new LinkedHashMap<>();

    UnreadTasks(Deadlines deadlines, Dismissal dismissal) {
        this.deadlines = deadlines;
        this.dismissal = dismissal;
    }

    void add(TaskGroup group) {
        cursors.add(new Cursor(group, null, group.tasks()));
    }

    /** The first turn that may change something; null if there is none. */
    @Nullable
    Turn peek() {
        for (Cursor first = cursors.peek(); first != null; first = cursors.peek()) {
            Dismissal.Settlement settlement = dismissal.of(first.slice());
            if (settlement == null
                    && first.turn != null
                    && first.turn.compareTo(deadlines.inItsBuild(first.turn)) == 0) {
                return first.turn;
            }
            cursors.remove();
            if (settlement == null) {
                refine(first, cursors::add);
            } else if (settlement.lasting()) {
                settlement.leave().accept(first.rest());
            } else {
                setAside.put(first, settlement);
            }
        }
        return null;
    }

    /** Removes what {@link #peek} found. */
    void remove() {
        advance(cursors.remove(), cursors::add);
    }

    /** Settles one that has been read, if its turn can change nothing in the rest of the pass. */
    boolean dismisses(Task task) {
        return dismissal.settlesForGood(Dismissal.Slice.of(task));
    }

    boolean hasSetAside() {
        return !setAside.isEmpty();
    }

    /** All that were set aside have had their turns. */
    void settleAll() {
        setAside.forEach((cursor, settlement) -> settlement.leave().accept(cursor.rest()));
        setAside.clear();
    }

    /**
     * Settles those that were set aside and have had their turns, and takes the others back.
     *
     * @param mayHaveHad false for a turn only if it is so for all later ones
     */
    void settle(Predicate<Turn> mayHaveHad, Predicate<Turn> hasHad) {
        setAside.forEach((whole, settlement) -> {
            List<Task> settled = new ArrayList<>();
            Deque<Cursor> left = new ArrayDeque<>(List.of(whole));
            for (Cursor cursor = left.poll(); cursor != null; cursor = left.poll()) {
                Turn turn = cursor.turn;
                if (turn == null) {
                    refine(cursor, left::add);
                } else if (!mayHaveHad.test(turn)) {
                    cursors.add(cursor);
                } else {
                    Turn own = deadlines.inItsBuild(turn);
                    if (hasHad.test(own)) {
                        settled.add(own.task());
                    } else {
                        cursors.add(alone(cursor.group, own));
                    }
                    advance(cursor, left::add);
                }
            }
            settlement.leave().accept(settled);
        });
        setAside.clear();
    }

    /** None that were set aside has had its turn. */
    void takeBack() {
        cursors.addAll(setAside.keySet());
        setAside.clear();
    }

    /** Replaces a cursor by ones whose turns are better known. */
    private void refine(Cursor cursor, Consumer<Cursor> refined) {
        if (cursor.turn != null) {
            refined.accept(alone(cursor.group, deadlines.inItsBuild(cursor.turn)));
            advance(cursor, refined);
        } else if (deadlines.apply()) {
            cursor.group
                    .blocks()
                    .forEach(block -> advance(new Cursor(cursor.group, block, block.byBuildsAge()), refined));
        } else {
            advance(cursor, refined);
        }
    }

    private void advance(Cursor cursor, Consumer<Cursor> unlessDone) {
        cursor.at += cursor.turn == null ? 0 : 1;
        if (cursor.at < cursor.tasks.size()) {
            Task next = cursor.tasks.get(cursor.at);
            cursor.turns = cursor.turns == null
                    ? deadlines.turnsOf(cursor.block == null ? next : cursor.block, cursor.group.oldest())
                    : cursor.turns;
            cursor.turn = cursor.turns.apply(next);
            unlessDone.accept(cursor);
        }
    }

    private static Cursor alone(TaskGroup group, Turn turn) {
        Cursor cursor = new Cursor(group, null, List.of(turn.task()));
        cursor.turn = turn;
        return cursor;
    }

    /** Under shortest, a task that may be below its minAgents is read before all that are foremost. */
    private int compare(Cursor one, Cursor other) {
        if (one.turn == null || other.turn == null) {
            return Boolean.compare(one.turn != null, other.turn != null);
        }
        int order = deadlines.buildOrder().ranksBuilds()
                ? 0
                : Boolean.compare(other.wantsSeveralAgents(), one.wantsSeveralAgents());
        return order != 0 ? order : one.turn.compareTo(other.turn);
    }

    /** What is left to read of a group, or of one of its blocks. */
    private static final class Cursor {
        private final TaskGroup group;
        private final TaskGroup.@Nullable Block block;
        private final List<Task> tasks;
        private @Nullable Function<Task, Turn> turns;
        private int at;

        /** None of its tasks has an earlier one. Null until the group has been looked into. */
        private @Nullable Turn turn;

        Cursor(TaskGroup group, TaskGroup.@Nullable Block block, List<Task> tasks) {
            this.group = group;
            this.block = block;
            this.tasks = tasks;
        }

        List<Task> rest() {
            return at == 0 ? tasks : tasks.subList(at, tasks.size());
        }

        Dismissal.Slice slice() {
            return at == tasks.size() - 1
                    ? Dismissal.Slice.of(tasks.get(at))
                    : new Dismissal.Slice(
                            rest(),
                            tasks.get(at),
                            group.oldest(),
                            group.youngest(),
                            block == null ? group::blocks : () -> List.of(block));
        }

        boolean wantsSeveralAgents() {
            return group.oldest().spec().wantsSeveralAgents();
        }
    }
}
