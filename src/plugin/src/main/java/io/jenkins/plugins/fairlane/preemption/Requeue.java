package io.jenkins.plugins.fairlane.preemption;

import hudson.model.Action;
import hudson.model.CauseAction;
import hudson.model.Executor;
import hudson.model.FreeStyleBuild;
import hudson.model.InvisibleAction;
import hudson.model.ParametersAction;
import hudson.model.Queue;
import hudson.model.labels.LabelAssignmentAction;
import io.jenkins.plugins.fairlane.controller.ForeignProperty;
import io.jenkins.plugins.fairlane.ticket.Hindrance;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import io.jenkins.plugins.fairlane.ticket.Upstream;
import java.io.Serial;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Marks a freestyle build that repeats a preempted one, and keeps Jenkins from merging it with another request. */
final class Requeue extends InvisibleAction implements Queue.QueueAction, Serializable {
    @Serial
    private static final long serialVersionUID = 1L;

    /** What {@code waitForBuild} and {@code build} leave on a build that they wait for. Their plugin need not be installed. */
    private static final Set<String> WAITED_FOR = Set.of(
            "org.jenkinsci.plugins.workflow.support.steps.build.WaitForBuildAction",
            "org.jenkinsci.plugins.workflow.support.steps.build.BuildTriggerAction");

    private static final String NAGINATOR = "com.chikli.hudson.plugin.naginator.";

    private Requeue() {}

    /** Null if a new build could take this one's place. */
    static @Nullable Hindrance hindrance(FreeStyleBuild build, Ticket ticket) {
        if (!build.getParent().isBuildable()) {
            return Hindrance.DISABLED;
        }
        Upstream upstream = ticket.state().upstream();
        if (upstream != null && upstream.mayBeAwaited()
                || build.getAllActions().stream()
                        .anyMatch(
                                action -> WAITED_FOR.contains(action.getClass().getName()))) {
            return Hindrance.AWAITED;
        }
        return hasUpload(build) ? Hindrance.UPLOAD : null;
    }

    /** Returns whether Jenkins has accepted the new request. */
    static boolean of(FreeStyleBuild build, Ticket ticket, Executor executor) {
        List<Action> actions =
                new ArrayList<>(List.of(new Ticket(ticket.state().afterPreemption(), null), new Requeue()));
        for (Action action : Objects.requireNonNull(executor.getCurrentWorkUnit()).context.actions) {
            if (action instanceof ParametersAction parameters) {
                actions.add(parameters.createUpdated(null));
            } else if (action instanceof CauseAction causes) {
                actions.add(new CauseAction(causes));
            } else if (action instanceof LabelAssignmentAction
                    || ForeignProperty.isInstance(action, NAGINATOR + "NaginatorAction")
                    || action instanceof Queue.QueueAction && !(action instanceof Requeue)) {
                // These say what was asked for, such as a revision, an agent or which of Naginator's retries it is.
                actions.add(action);
            }
        }
        return build.getParent().isBuildable()
                && Queue.getInstance().schedule2(build.getParent(), 0, actions).isCreated();
    }

    /** Naginator takes NOT_BUILT for a failure, and would queue a second repeat. */
    static void callOffRetry(FreeStyleBuild build) {
        build.getAllActions().stream()
                .filter(action -> ForeignProperty.isInstance(action, NAGINATOR + "NaginatorScheduleAction"))
                .forEach(build::removeAction);
    }

    @Override
    public boolean shouldSchedule(List<Action> actions) {
        return true;
    }

    /** An uploaded file belongs to its one build. Plugins name their own kinds after core's, without extending it. */
    private static boolean hasUpload(FreeStyleBuild build) {
        return build.getActions(ParametersAction.class).stream()
                .flatMap(action -> action.getAllParameters().stream())
                .anyMatch(value -> value != null && value.getClass().getName().endsWith("FileParameterValue"));
    }
}
