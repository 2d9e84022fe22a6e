package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.RunningTasks;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskGroup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which tasks are nested in which running blocks. */
public final class Nesting {
    /** For each block that a task names as its parent, how many tasks run in it. */
    private final Map<String, Integer> runningIn = new HashMap<>();

    /** Those of them that run. */
    private final Map<String, Running> blocks = new HashMap<>();

    private final Map<String, Integer> waitingExecutors = new HashMap<>();

    public Nesting(Snapshot snapshot) {
        for (TaskGroup group : snapshot.waiting().groups()) {
            if (group.key().parent() != null) {
                runningIn.putIfAbsent(group.key().parent(), 0);
            }
        }
        snapshot.running().nested().forEach(run -> runningIn.merge(run.task().parent(), 1, Integer::sum));
        for (Running run : runningIn.isEmpty() ? RunningTasks.NONE : snapshot.running()) {
            if (isNamedAsParent(run.task())) {
                blocks.put(run.task().id(), run);
                waitingExecutors.merge(run.agent(), run.task().executors(), Integer::sum);
            }
        }
    }

    public boolean isNested(Task task) {
        return task.parent() != null && blocks.containsKey(task.parent());
    }

    /** Whether a waiting task is nested in a block in which nothing else runs. */
    public boolean isAwaited(Task task) {
        return isNested(task) && runningBeside(task) == 0;
    }

    /** How many tasks run in the block that this one is nested in. */
    public int runningBeside(Task nested) {
        return runningIn.getOrDefault(nested.parent(), 0);
    }

    /** The running blocks that the task is nested in, innermost first. */
    List<Running> around(Task task) {
        if (task.parent() == null) {
            return List.of();
        }

        List<Running> around = new ArrayList<>(0);
        for (Running block = blocks.get(task.parent());
                block != null && around.size() < blocks.size();
                block = blocks.get(block.task().parent())) {
            around.add(block);
        }
        return around;
    }

    /** How many of the agent's executors are held by blocks that have nested tasks. */
    int waitingExecutorsOn(String agent) {
        return waitingExecutors.getOrDefault(agent, 0);
    }

    public boolean isNamedAsParent(Task block) {
        return !runningIn.isEmpty() && runningIn.containsKey(block.id());
    }

    public void count(Task task, int change) {
        if (task.parent() != null) {
            runningIn.computeIfPresent(task.parent(), (block, running) -> running + change);
        }
    }
}
