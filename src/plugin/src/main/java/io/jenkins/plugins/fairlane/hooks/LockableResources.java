package io.jenkins.plugins.fairlane.hooks;

import hudson.Extension;
import hudson.model.Job;
import hudson.model.Queue;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.QueueTaskDispatcher;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.util.List;
import org.jenkins.plugins.lockableresources.LockStep;
import org.jenkins.plugins.lockableresources.LockableResource;
import org.jenkins.plugins.lockableresources.LockableResourcesManager;
import org.jenkins.plugins.lockableresources.queue.Utils;
import org.jenkinsci.plugins.workflow.flow.StepListener;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Lockable Resources sets a job's resources aside whenever it is asked whether the job can run. An item that Fairlane
 * then holds would keep them from the builds that it waits for, so it hands them back at once.
 */
@Extension(optional = true, ordinal = -999_999)
@SuppressWarnings("deprecation") // its successor is in another plugin
@Restricted(NoExternalUse.class)
public final class LockableResources extends QueueTaskDispatcher implements StepListener {
    private static final double SECONDS_BETWEEN_WAKE_UPS = 5;

    /** How long after its beginning a {@code lock} step may still be about to look at the resources. */
    private static final double STEP_SECONDS = 60;

    private final QueueHooks hooks = QueueHooks.get();
    private volatile double lockStepBegan = SchedulerClock.get().now();
    private volatile double wokeSteps = Double.NEGATIVE_INFINITY;

    @Override
    public @Nullable CauseOfBlockage canRun(Queue.Item item) {
        if (item.task instanceof Job<?, ?> job) {
            Hook.CAN_RUN.run(() -> handBack(item, job));
        }
        return null;
    }

    @Override
    public void notifyOfNewStep(Step step, StepContext context) {
        if (step instanceof LockStep) {
            lockStepBegan = SchedulerClock.get().now();
        }
    }

    private void handBack(Queue.Item item, Job<?, ?> job) {
        if (!TicketOffice.needsExecutor(item) || !hooks.holds(item) || Utils.requiredResources(job) == null) {
            return;
        }
        synchronized (LockableResourcesManager.syncResources) {
            List<LockableResource> kept = LockableResourcesManager.get().getResources().stream()
                    .filter(resource -> resource.isQueuedByTask(item.getId()))
                    .toList();
            kept.forEach(LockableResource::unqueue);
            wakeSteps(kept);
        }
    }

    /**
     * A {@code lock} step that found a resource set aside sleeps until one is unlocked. Unlocking for no build frees
     * nothing and wakes it, but saves that plugin's settings, so it is done only if a step may have come.
     */
    private void wakeSteps(List<LockableResource> freed) {
        double now = SchedulerClock.get().now();
        if (!freed.isEmpty()
                && lockStepBegan + STEP_SECONDS > wokeSteps
                && now - wokeSteps >= SECONDS_BETWEEN_WAKE_UPS) {
            wokeSteps = now;
            Hook.CAN_RUN.inBackground(() -> {
                // Until the pass is over, the resources are set aside again and again.
                StateWriter.write(() -> {});
                LockableResourcesManager.get().unlockResources(freed, null);
            });
        }
    }
}
