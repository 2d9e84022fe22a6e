package io.jenkins.plugins.fairlane.preemption;

import hudson.model.AbstractBuild;
import hudson.model.BuildListener;
import hudson.model.Environment;
import hudson.model.Executor;
import hudson.model.FreeStyleBuild;
import hudson.model.Queue;
import hudson.model.Result;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.ticket.Hindrance;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import jenkins.model.CauseOfInterruption;
import jenkins.model.InterruptedBuildAction;
import org.jspecify.annotations.Nullable;

/**
 * A preemptible freestyle build. It can be stopped only inside a build step: a checkout may report an interruption as
 * a failure, and afterwards the work is done, or has failed.
 */
final class FreestyleVictim extends Environment implements Evictions.Victim {
    private final FreeStyleBuild build;
    private final Ticket ticket;
    private final Executor executor;
    private boolean inStep;
    private boolean stopped;
    private boolean failedOnceStopped;

    FreestyleVictim(FreeStyleBuild build, Ticket ticket, Executor executor) {
        this.build = build;
        this.ticket = ticket;
        this.executor = executor;
    }

    /** Call on the build's thread, by when its wrappers have added their environments. */
    synchronized void stepStarted() {
        if (!build.getEnvironments().contains(this)) {
            build.getEnvironments().add(this);
        }
        inStep = true;
        publish();
    }

    /** Call on the build's thread. */
    synchronized void stepEnded(boolean succeeded) {
        if (inStep && stopped) {
            if (succeeded) {
                // The step may have swallowed the interruption, and left its work half done.
                Thread.currentThread().interrupt();
            } else {
                // Steps report an interruption as their own failure, as one does that was launching a process. A
                // real failure cannot be told from that, and will come again in the repeat.
                failedOnceStopped = true;
                build.setResult(executor.abortResult());
            }
        }
        inStep = false;
        publish();
    }

    /** No listener hears of a step that throws, but the last environment is the first to be torn down. */
    @Override
    @SuppressWarnings("rawtypes") // core's signature
    public synchronized boolean tearDown(AbstractBuild ended, BuildListener listener) throws InterruptedException {
        stepEnded(false);
        if (failedOnceStopped) {
            // Jenkins takes whatever else a step has thrown for a failure, whatever the result so far.
            throw new InterruptedException();
        }
        return true;
    }

    @Override
    public synchronized boolean stop(BooleanSupplier othersStop, BiConsumer<Ticket, Run<?, ?>> announce) {
        if (!publish() || !othersStop.getAsBoolean()) {
            return false;
        }
        stopped = true;
        ticket.report(known -> known.ending(Outcome.PREEMPTED));
        announce.accept(ticket, build);
        executor.interrupt(Result.NOT_BUILT, new Preempted());
        return true;
    }

    /** Call on the build's thread. */
    synchronized void completed() {
        if (!stopped) {
            return;
        }

        if (build.getResult() != Result.NOT_BUILT || executor.abortResult() != Result.NOT_BUILT || abortedByOthers()) {
            notQueued("it also failed or was aborted.");
        } else if (Requeue.of(build, ticket, executor)) {
            Requeue.callOffRetry(build);
            // It must be among the blocked items by the time this build ends, or a later one of its job goes first.
            Queue.getInstance().maintain();
            ticket.log().say("Queued again, with its place in the queue.");
        } else {
            notQueued("Jenkins refused it. The job may have been disabled.");
        }
    }

    private void notQueued(String why) {
        ticket.report(known -> known.ending(null));
        ticket.log().say("Not queued again, because " + why);
    }

    /** Tells the scheduler how it stands, and returns whether it can be stopped. */
    private boolean publish() {
        Hindrance hindrance = hindrance();
        ticket.report(known -> known.working(hindrance, false));
        return hindrance == null;
    }

    private @Nullable Hindrance hindrance() {
        if (stopped) {
            return Hindrance.LEAVING;
        }
        if (!inStep) {
            return Hindrance.NO_BUILD_STEP;
        }
        if (executor.isInterrupted() || abortedByOthers()) {
            return Hindrance.FAILING;
        }
        Result soFar = build.getResult();
        return soFar == null || soFar == Result.SUCCESS ? Requeue.hindrance(build, ticket) : Hindrance.UNSTABLE;
    }

    private boolean abortedByOthers() {
        List<CauseOfInterruption> causes = new ArrayList<>(executor.getCausesOfInterruption());
        build.getActions(InterruptedBuildAction.class).forEach(action -> causes.addAll(action.getCauses()));
        return !causes.stream().allMatch(Preempted.class::isInstance);
    }
}
