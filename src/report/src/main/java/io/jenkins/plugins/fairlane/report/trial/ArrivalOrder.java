package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.BooleanSupplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads lists of like tasks as one, by rank and then by submission, so that a baseline can drop the rest of a list at once. */
public final class ArrivalOrder {
    private final List<Line> added = new ArrayList<>();

    /** @param lists of one rank, each in the order of submission */
    public static ArrivalOrder of(Stream<List<Task>> lists) {
        ArrivalOrder order = new ArrivalOrder();
        lists.forEach(tasks -> order.add(0, tasks));
        return order;
    }

    /** @param tasks in the order of submission */
    public void add(double rank, List<Task> tasks) {
        added.add(new Line(rank, tasks, null));
    }

    /** @param split adds them again in parts, of which none ranks better. It is run if they come first. */
    public void add(double bestRank, List<Task> tasks, Runnable split) {
        added.add(new Line(bestRank, tasks, split));
    }

    /**
     * @param turn is given a task and those behind it in its list, and says how many of them it has settled
     * @param orderMatters once it is false, the rest have their turns as they come
     */
    public void forEach(ToIntFunction<List<Task>> turn, BooleanSupplier orderMatters) {
        PriorityQueue<Line> lines = new PriorityQueue<>(added);
        added.clear();
        while (!lines.isEmpty() && orderMatters.getAsBoolean()) {
            Line first = lines.remove();
            if (first.split() != null) {
                first.split().run();
            } else {
                List<Task> rest = afterTurn(first.tasks(), turn);
                if (!rest.isEmpty()) {
                    add(first.rank(), rest);
                }
            }
            lines.addAll(added);
            added.clear();
        }
        for (Line line : lines) {
            List<Task> rest = line.tasks();
            while (!rest.isEmpty()) {
                rest = afterTurn(rest, turn);
            }
        }
    }

    private static List<Task> afterTurn(List<Task> tasks, ToIntFunction<List<Task>> turn) {
        int settled = turn.applyAsInt(tasks);
        return settled == tasks.size() ? List.of() : tasks.subList(settled, tasks.size());
    }

    private record Line(
            double rank,
            Task first,
            List<Task> tasks,
            @Nullable Runnable split) implements Comparable<Line> {
        Line(double rank, List<Task> tasks, @Nullable Runnable split) {
            this(rank, tasks.get(0), tasks, split);
        }

        @Override
        public int compareTo(Line other) {
            int order = Double.compare(rank, other.rank);
            return order != 0 ? order : Task.BY_SUBMISSION.compare(first, other.first);
        }
    }
}
