package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.policy.BuildOrder;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskGroup;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which waiting tasks go last, because a newer push has superseded their builds. */
public final class SupersededTasks {
    private final Snapshot snapshot;
    private final Nesting nesting;
    private final Map<String, Boolean> inTheWayByParent = new HashMap<>();

    public SupersededTasks(Snapshot snapshot, Nesting nesting) {
        this.snapshot = snapshot;
        this.nesting = nesting;
    }

    /** Not while another build waits for what the blocks around it hold, which would then wait all the longer. */
    public boolean goesLast(Task task) {
        return task.isSuperseded()
                && snapshot.policy().buildOrder() == BuildOrder.SHORTEST
                && !(nesting.isNested(task)
                        && inTheWayByParent.computeIfAbsent(task.parent(), absent -> isInTheWay(task)));
    }

    private boolean isInTheWay(Task task) {
        for (Running block : nesting.around(task)) {
            Host host = snapshot.fleet().host(block.agent());
            for (TaskGroup group : snapshot.waiting().groups()) {
                if (wants(group.oldest(), block, host)
                        && group.tasks().stream()
                                .anyMatch(other ->
                                        !other.build().id().equals(task.build().id()))) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean wants(Task other, Running block, @Nullable Host host) {
        LabelAgents agents = snapshot.agentsOf(other);
        return !other.resources()
                        .only(block.task().resources().names()::contains)
                        .isEmpty()
                || host != null
                        && (agents.contains(host)
                                || host.isSlot()
                                        && agents.clouds().stream()
                                                .anyMatch(cloud ->
                                                        cloud.requireCloud().equals(host.cloud())));
    }
}
