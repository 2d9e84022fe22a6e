package io.jenkins.plugins.fairlane.hooks;

import hudson.Extension;
import hudson.model.Executor;
import hudson.model.Job;
import hudson.model.Queue;
import hudson.model.Run;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.QueueTaskDispatcher;
import hudson.model.queue.SubTask;
import hudson.model.queue.WorkUnit;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.dispatch.Blockage;
import io.jenkins.plugins.fairlane.engine.plan.QuotaReason;
import io.jenkins.plugins.fairlane.engine.policy.BuildFacts;
import io.jenkins.plugins.fairlane.engine.policy.WholeBuilds;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Origin;
import io.jenkins.plugins.fairlane.ticket.Resumption;
import io.jenkins.plugins.fairlane.ticket.TaskState;
import java.util.List;
import java.util.Optional;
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
        WholeBuilds.Cap cap = WholeBuilds.reached(
                FairlaneSettings.get().policy(),
                job.getFullName(),
                () -> TaskState.blocked(item).request(),
                () -> underWay(job));
        if (cap == null) {
            return null;
        }
        return Resumption.get().underWay() ? Blockage.RESUMING : new Blockage(QuotaReason.of(cap));
    }

    /** While builds resume, nobody knows how many there are. */
    private static @Nullable List<Optional<BuildFacts>> underWay(Job<?, ?> job) {
        if (Resumption.get().underWay()) {
            return null;
        }
        Stream<Optional<BuildFacts>> started = Stream.of(Jenkins.get().getComputers())
                .flatMap(computer -> computer.getOneOffExecutors().stream())
                .map(Executor::getCurrentWorkUnit)
                .filter(unit -> unit != null && (unit.work == job || resumes(unit.work, job)))
                .map(unit -> factsOf(unit, job));
        Stream<Optional<BuildFacts>> resuming = Stream.of(
                        Jenkins.get().getQueue().getItems())
                .filter(item -> resumes(item.task, job))
                .map(item -> Optional.empty());
        return Stream.concat(started, resuming).toList();
    }

    private static Optional<BuildFacts> factsOf(WorkUnit unit, Job<?, ?> job) {
        if (unit.work == job) {
            return Optional.of(TaskState.blocked(unit.context.item).request().build());
        }
        return unit.getExecutable() instanceof Run<?, ?> run ? Optional.of(Origin.factsOf(run)) : Optional.empty();
    }

    /** After a restart, a Pipeline's build goes through the queue as a task that tells only its address. */
    private static boolean resumes(SubTask work, Job<?, ?> job) {
        return work instanceof Queue.FlyweightTask task
                && work instanceof Queue.TransientTask
                && String.valueOf(task.getUrl()).startsWith(job.getUrl());
    }
}
