package io.jenkins.plugins.fairlane.engine.replay;

import io.jenkins.plugins.fairlane.engine.history.Pushes;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Ends the tasks of a replay that never start: they time out, are cancelled or superseded, or wait in a deadlock. */
record UnstartedTasks(ReplayedTasks tasks, ReplayedQueue queue, EventQueue events) {
    private static final String NEVER_SUBMITTED = "was never submitted, because a task before it never ran";

    private static final String SUPERSEDED = "was cancelled, because a newer push superseded its build";

    static List<Schedule.Unstarted> among(Collection<TaskProgress> all, Plan last) {
        Map<String, Verdict> verdicts = last.verdictsByTask();
        return all.stream()
                .filter(progress -> progress.cancelled || !progress.finished && progress.running == null)
                .map(progress -> progress.unstarted(Objects.requireNonNullElse(
                        progress.whyUnstarted, wording(verdicts.get(progress.task.id()), NEVER_SUBMITTED))))
                .toList();
    }

    /** One that was lost with its agent keeps its submission, but has not waited since then. */
    void timeOut(TaskProgress progress, Wait wait) {
        if (!progress.everStarted) {
            double due = Math.max(events.now(), wait.task().timesOutAt());
            // One that is cancelled anyway costs its build nothing more by timing out.
            Runnable leave = Double.isFinite(progress.script.cancelAfter())
                    ? () -> cancel(progress)
                    : () -> giveUp(progress, wait.timeoutWording());
            events.add(due, EventQueue.Kind.END, progress.task.sequence(), leave);
        }
    }

    /** Unless it has started, it leaves the queue, and its build goes on as after any other end. */
    void cancel(TaskProgress progress) {
        if (!progress.everStarted && !progress.finished && progress.whyUnstarted == null) {
            tasks.withdraw(progress);
            progress.cancelled = true;
            tasks.finish(progress);
            tasks.endIfReleased(progress.parent);
        }
    }

    /** @param ofBuild all tasks of one superseded build; those that run are aborted */
    void cancelIfToldTo(List<TaskProgress> ofBuild, Policy policy) {
        if (Pushes.cancels(ofBuild.get(0).task.spec(), policy)) {
            // Or a block whose nested tasks are given up would end as if it had succeeded.
            ofBuild.forEach(progress -> progress.workDone = false);
            ofBuild.forEach(this::endAsSuperseded);
        }
    }

    void giveUpNestedIn(TaskProgress block, Plan last) {
        Map<String, Verdict> verdicts = last.verdictsByTask();
        for (TaskProgress inner : block.nested) {
            if (!inner.finished && inner.whyUnstarted == null) {
                inner.whyUnstarted =
                        wording(verdicts.get(inner.task.id()), "was never submitted") + ", so its parent failed";
                queue.remove(inner.task);
            }
        }
    }

    /** It never runs, nor does what follows it or is nested in it. No block waits for any of them any longer. */
    private void giveUp(TaskProgress first, String why) {
        tasks.withdraw(first);
        Deque<TaskProgress> left = new ArrayDeque<>(List.of(first));
        for (TaskProgress progress = left.poll(); progress != null; progress = left.poll()) {
            if (progress.whyUnstarted == null) {
                progress.whyUnstarted = progress == first ? why : NEVER_SUBMITTED;
                left.addAll(progress.followers);
                left.addAll(progress.nested);
                if (progress.parent != null) {
                    tasks.nestedEnded(progress.parent);
                    tasks.endIfReleased(progress.parent);
                }
            }
        }
    }

    private void endAsSuperseded(TaskProgress progress) {
        if (progress.finished || progress.whyUnstarted != null) {
            return;
        }
        if (progress.running != null && progress.everStarted) {
            tasks.end(progress, Outcome.ABORTED, null);
            tasks.endIfReleased(progress.parent);
        } else {
            // One that really was cut short costs its build nothing more.
            progress.cancelled = progress.script.outcome() == Outcome.ABORTED;
            giveUp(progress, SUPERSEDED);
        }
    }

    private static String wording(@Nullable Verdict verdict, String otherwise) {
        return verdict == null ? otherwise : verdict.reason().wording();
    }
}
