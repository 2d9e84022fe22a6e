package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.snapshot.Hold;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which hold keeps a task from starting, with or without a plan. A block that a hold has found running may come to its
 * end, or it would keep its executor for nothing. So its nested tasks pass that hold, one at a time. A block that the hold
 * does not cover opens no way around it.
 */
public final class HoldRule {
    private final List<Hold> inForce;

    /** By id, those in which nothing else runs. */
    private final Map<String, Running> blocks = new HashMap<>();

    /** @param running at least the blocks around the tasks that it is asked about, and what runs in those */
    public HoldRule(List<Hold> inForce, Collection<Running> running) {
        this.inForce = inForce;
        running.forEach(run -> blocks.put(run.task().id(), run));
        running.forEach(run -> blocks.remove(run.task().parent()));
    }

    /** The pause of its team or its job. */
    public @Nullable Hold pauseOf(Task task) {
        Running block = blocks.get(task.parent());
        return Hold.lastToEnd(inForce, hold -> hold.pauses(task) && (block == null || !hold.pauses(block.task())));
    }

    /** The same for a task beside one that has just been let pass. */
    @Nullable
    Hold pauseOfAnother(Task task) {
        return Hold.lastToEnd(inForce, hold -> hold.pauses(task));
    }

    /** What closes the agent to the task. A nested task passes only on the agent of its block, which is busy anyway. */
    public @Nullable Hold closing(Task task, String agent, Set<String> agentLabels) {
        Running block = blocks.get(task.parent());
        return block != null && block.agent().equals(agent)
                ? null
                : Hold.lastToEnd(inForce, hold -> hold.closes(agentLabels));
    }

    /** What closes every agent to the task, so that it is no use getting one for it. */
    public @Nullable Hold closingAll(Task task) {
        return blocks.containsKey(task.parent())
                ? null
                : Hold.lastToEnd(inForce, hold -> hold.closesAllOf(task.label()));
    }
}
