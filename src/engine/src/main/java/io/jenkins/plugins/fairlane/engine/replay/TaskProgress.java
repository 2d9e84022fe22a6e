package io.jenkins.plugins.fairlane.engine.replay;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One task's progress through a replay. */
final class TaskProgress {
    final TaskScript script;
    Task task;

    @Nullable
    TaskProgress parent;
    /** The tasks nested in this one, and those that come after it. */
    final List<TaskProgress> nested = new ArrayList<>();

    final List<TaskProgress> followers = new ArrayList<>();
    /** How many starts and ends of other tasks its submission still waits for. */
    int prerequisites;

    /** The last counts as unfinished until its own tail is over too. */
    int unfinishedNested;

    boolean everStarted;
    boolean finished;
    /** Whether its own work is done, so that it only waits for nested tasks. */
    boolean workDone;

    @Nullable
    Running running;

    /** When its work will be done at its present pace, which is below 1 while its machine lacks cores. */
    double workEnds;

    double pace;

    /** How it ends, unless it is cancelled first. */
    Outcome outcome = Outcome.DONE;

    EventQueue.@Nullable Event end;

    ReplayedMachines.@Nullable Use machine;

    int runIndex;
    int overtook;

    @Nullable
    String whyUnstarted;

    /** When it timed out or was cancelled in the queue. */
    double left = Double.NaN;

    boolean cancelled;

    TaskProgress(TaskScript script) {
        this.script = script;
        this.task = script.task();
    }

    void nest(TaskProgress inner) {
        nested.add(inner);
        inner.parent = this;
        inner.prerequisites += everStarted ? 0 : 1;
        unfinishedNested++;
    }

    /** Once it has been submitted. */
    double cancelledAt() {
        return task.submitted() + script.cancelAfter();
    }

    Schedule.Unstarted unstarted(String reason) {
        return cancelled
                ? Schedule.Unstarted.cancelled(task, left)
                : new Schedule.Unstarted(task, prerequisites <= 0, reason, left, false);
    }

    void precede(TaskProgress later) {
        followers.add(later);
        later.prerequisites++;
    }
}
