package io.jenkins.plugins.fairlane.hooks;

import hudson.Extension;
import hudson.model.Executor;
import hudson.model.Job;
import hudson.model.Queue;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.QueueTaskDispatcher;
import hudson.model.queue.SubTask;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.dispatch.Blockage;
import io.jenkins.plugins.fairlane.engine.plan.QuotaReason;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.WholeBuilds;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Resumption;
import io.jenkins.plugins.fairlane.ticket.TaskState;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Keeps a Pipeline or a matrix build from starting while its job has as many under way as {@link WholeBuilds} allows. */
@Extension
@Restricted(NoExternalUse.class)
public final class WholeBuildDispatcher extends QueueTaskDispatcher {
    @Override
    public @Nullable CauseOfBlockage canRun(Queue.Item item) {
        return item.task instanceof Queue.FlyweightTask && item.task instanceof Job<?, ?> job
                ? Hook.SUBMISSION.<@Nullable Blockage>call(() -> check(item, job), () -> null)
                : null;
    }

    private static @Nullable Blockage check(Queue.Item item, Job<?, ?> job) {
        Policy policy = FairlaneSettings.get().policy();
        int limit = policy.enforced()
                ? WholeBuilds.limit(
                        policy, job.getFullName(), () -> TaskState.blocked(item).request())
                : Policy.UNLIMITED;
        if (limit == Policy.UNLIMITED) {
            return null;
        }
        if (Resumption.get().underWay()) {
            return Blockage.RESUMING;
        }
        long started = Stream.of(Jenkins.get().getComputers())
                .flatMap(computer -> computer.getOneOffExecutors().stream())
                .map(Executor::getCurrentWorkUnit)
                .filter(unit -> unit != null && (unit.work == job || resumes(unit.work, job)))
                .count();
        return started >= limit || started + resuming(job) >= limit
                ? new Blockage(new QuotaReason(QuotaReason.Kind.JOB, "", 1, limit))
                : null;
    }

    private static long resuming(Job<?, ?> job) {
        return Stream.of(Jenkins.get().getQueue().getItems())
                .filter(item -> resumes(item.task, job))
                .count();
    }

    /** After a restart, a Pipeline's build goes through the queue as a task that tells only its address. */
    private static boolean resumes(SubTask work, Job<?, ?> job) {
        return work instanceof Queue.FlyweightTask task
                && work instanceof Queue.TransientTask
                && String.valueOf(task.getUrl()).startsWith(job.getUrl());
    }
}
