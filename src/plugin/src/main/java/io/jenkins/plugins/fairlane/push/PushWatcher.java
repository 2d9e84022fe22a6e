package io.jenkins.plugins.fairlane.push;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Result;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.engine.history.Pushes;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.ScheduleListener;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Origin;
import io.jenkins.plugins.fairlane.ticket.Revisions;
import io.jenkins.plugins.fairlane.ticket.SupersededBuilds;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.flow.FlowExecutionListener;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Finds the pull requests' builds that a push has superseded, and has them go last or cancels them. */
@Extension
@Restricted(NoExternalUse.class)
public final class PushWatcher extends FlowExecutionListener implements ScheduleListener {
    private static final long PATIENCE_SECONDS = 10;

    /** The pull requests' builds that have not ended. */
    private final Map<FlowExecution, Run<?, ?>> running = new ConcurrentHashMap<>();

    private final Map<FlowExecution, SupersededBy> superseded = new ConcurrentHashMap<>();
    private final Set<FlowExecution> cancelled = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean reviewing = new AtomicBoolean();
    private Map<Long, Boolean> published = Map.of();

    /** A build has its revision by now, and has queued nothing. */
    @Override
    public void onCreated(FlowExecution execution) {
        Hook.PUSH.run(() -> follow(execution));
    }

    /** The build is still being loaded on this thread. */
    @Override
    public void onResumed(FlowExecution execution) {
        Hook.PUSH.inBackground(() -> follow(execution));
    }

    @Override
    public void onCompleted(FlowExecution execution) {
        Hook.PUSH.run(() -> {
            running.remove(execution);
            cancelled.remove(execution);
            if (superseded.remove(execution) != null) {
                Hook.PUSH.inBackground(this::publish);
            }
        });
    }

    /** Locks change hands, and policies change, without a push. */
    @Override
    public void passed(PassReport report) {
        if (!superseded.isEmpty() && reviewing.compareAndSet(false, true)) {
            Hook.PUSH
                    .inBackground(() -> {
                        publish();
                        superseded.forEach(this::cancelIfDue);
                    })
                    .whenComplete((done, failure) -> reviewing.set(false));
        }
    }

    private void follow(FlowExecution execution) throws IOException {
        if (!TicketOffice.isOpen()
                || !(execution.getOwner().getExecutable() instanceof Run<?, ?> run)
                || !Revisions.areKnownOf(run)) {
            return;
        }
        running.put(execution, run);
        Map<FlowExecution, Run<?, ?>> ofJob = new HashMap<>(running);
        ofJob.values().removeIf(other -> other.getParent() != run.getParent());
        Pushes pushes = new Pushes();
        Map<String, Integer> supersededBy = new HashMap<>();
        Revisions.get()
                .read(run.getParent(), ofJob.values())
                .forEach((number, revision) -> pushes.submitted(number.toString(), revision)
                        .forEach(earlier -> supersededBy.put(earlier, number)));
        ofJob.forEach((other, build) -> {
            Integer newer = supersededBy.get(String.valueOf(build.getNumber()));
            if (newer != null) {
                superseded.putIfAbsent(other, new SupersededBy(newer));
            }
        });
        publish();
    }

    private synchronized void publish() {
        running.keySet().removeIf(FlowExecution::isComplete);
        superseded.keySet().retainAll(running.keySet());
        cancelled.retainAll(running.keySet());
        Set<Run<?, ?>> inTheWay = new HashSet<>();
        if (!superseded.isEmpty()) {
            ExtensionList.lookup(LockHolders.class).forEach(locks -> inTheWay.addAll(locks.waitedFor()));
        }
        Map<Long, Boolean> builds = new HashMap<>();
        running.forEach((execution, run) -> {
            if (superseded.containsKey(execution)) {
                builds.put(run.getQueueId(), inTheWay.contains(run));
            }
        });
        if (!builds.equals(published)) {
            published = builds;
            StateWriter.postAndPass(() -> SupersededBuilds.get().are(builds));
        }
    }

    /** An interruption that finds no step to stop is lost, so a build that is between two waits for the next pass. */
    private void cancelIfDue(FlowExecution execution, SupersededBy cause) {
        Hook.PUSH.run(() -> {
            Run<?, ?> run = running.get(execution);
            Policy policy = FairlaneSettings.get().policy();
            if (run != null
                    && !cancelled.contains(execution)
                    && Pushes.cancels(Origin.specOfJob(run, policy), policy)
                    && isAtAStep(execution)
                    && cancelled.add(execution)) {
                execution.interrupt(Result.NOT_BUILT, cause);
            }
        });
    }

    private static boolean isAtAStep(FlowExecution execution) throws InterruptedException, ExecutionException {
        try {
            return !execution
                    .getCurrentExecutions(true)
                    .get(PATIENCE_SECONDS, TimeUnit.SECONDS)
                    .isEmpty();
        } catch (TimeoutException busy) {
            return false;
        }
    }
}
