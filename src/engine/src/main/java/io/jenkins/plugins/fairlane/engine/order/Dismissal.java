package io.jenkins.plugins.fairlane.engine.order;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskGroup;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Knows when the turns of some like tasks would change nothing, so that they need not be ranked. */
@FunctionalInterface
public interface Dismissal {
    /** Null if any of them needs its turn. */
    @Nullable
    Settlement of(Slice slice);

    /**
     * Some tasks of one group.
     *
     * @param oldest none of them is older, though it need not be among them; likewise the youngest
     * @param blocks every one that they belong to, and perhaps more
     */
    record Slice(List<Task> tasks, Task oldest, Task youngest, List<TaskGroup.Block> blocks) {
        public static Slice of(Task task) {
            TaskGroup.Block alone = TaskGroup.Block.of(task);
            return new Slice(alone.bySubmission(), task, task, List.of(alone));
        }

        public Task example() {
            return tasks.get(0);
        }
    }

    /**
     * @param leave settles those of the tasks that it is given
     * @param lasting whether it holds for the rest of the pass, and not only until something starts or reserves
     */
    record Settlement(Consumer<List<Task>> leave, boolean lasting) {}
}
