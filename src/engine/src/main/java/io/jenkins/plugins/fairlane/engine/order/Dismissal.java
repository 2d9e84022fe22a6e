package io.jenkins.plugins.fairlane.engine.order;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskGroup;
import io.jenkins.plugins.fairlane.engine.snapshot.Work;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Knows when the turns of some like tasks would change nothing, so that they need not be ranked. */
@FunctionalInterface
public interface Dismissal {
    /**
     * Null if any of them needs its turn.
     *
     * @param lastingOnly whether one that would not last is of no use, and so need not be worked out
     */
    @Nullable
    Settlement of(Slice slice, boolean lastingOnly);

    default @Nullable Settlement of(Slice slice) {
        return of(slice, false);
    }

    /** Settles them, if their turns can change nothing in the rest of the pass. */
    default boolean settlesForGood(Slice slice) {
        Settlement settlement = of(slice, true);
        if (settlement != null) {
            settlement.leave().accept(slice.tasks());
        }
        return settlement != null;
    }

    /**
     * Some tasks of one group.
     *
     * @param oldest none of them is older, though it need not be among them; likewise the youngest
     * @param blocks every one that they belong to, and perhaps more
     */
    record Slice(List<Task> tasks, Task example, Task oldest, Task youngest, Supplier<List<? extends Work>> blocks) {
        public static Slice of(Task task) {
            List<Task> alone = List.of(task);
            return new Slice(alone, task, task, task, () -> alone);
        }

        static Slice of(TaskGroup group) {
            return new Slice(group.tasks(), group.oldest(), group.oldest(), group.youngest(), group::blocks);
        }

        /** Whether no build of theirs runs or has reserved something, which would set its task apart from the others. */
        public boolean areAlike(Farm farm) {
            return tasks.size() == 1 || !farm.activeBuilds().areInGroupOf(example);
        }
    }

    /**
     * @param leave settles those of the tasks that it is given
     * @param lasting whether it holds for the rest of the pass, and not only until something starts or reserves
     */
    record Settlement(Consumer<List<Task>> leave, boolean lasting) {}
}
