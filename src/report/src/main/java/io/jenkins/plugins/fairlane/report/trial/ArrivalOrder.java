package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Reads lists of like tasks as one, in the order of submission, so that a baseline can drop the rest of a list at once. */
public final class ArrivalOrder {
    private final PriorityQueue<List<Task>> lists =
            new PriorityQueue<>(Comparator.comparing(list -> list.get(0), Task.BY_SUBMISSION));

    /** @param lists each in the order of submission */
    public ArrivalOrder(Stream<List<Task>> lists) {
        lists.forEach(this.lists::add);
    }

    /** @param turn is given a task and those behind it in its list, and says how many of them it has settled */
    public void forEach(ToIntFunction<List<Task>> turn) {
        for (List<Task> first = lists.poll(); first != null; first = lists.poll()) {
            int settled = turn.applyAsInt(first);
            if (settled < first.size()) {
                lists.add(first.subList(settled, first.size()));
            }
        }
    }
}
