package io.jenkins.plugins.fairlane.soak;

import hudson.matrix.MatrixConfiguration;
import hudson.model.Actionable;
import hudson.model.Cause;
import hudson.model.CauseAction;
import hudson.model.Item;
import hudson.model.Label;
import hudson.model.Node;
import hudson.model.ParametersAction;
import hudson.model.Queue;
import hudson.model.queue.QueueTaskDispatcher;
import java.util.List;
import java.util.Map;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution.PlaceholderTask;

/**
 * A queue item that needs an executor, as Jenkins shows it.
 *
 * @param build the value of its build's {@link Recipe#ID}
 */
record Work(Queue.Item item, String build, Recipe recipe) {
    static Work of(Queue.Item item, Map<String, Recipe> recipes) {
        Actionable request = item;
        Item job = (Item) item.task.getOwnerTask();
        if (item.task instanceof PlaceholderTask block) {
            request = block.runForDisplay();
        } else if (item.task instanceof MatrixConfiguration configuration) {
            request = item.getAction(CauseAction.class)
                    .findCause(Cause.UpstreamCause.class)
                    .getUpstreamRun();
            job = configuration.getParent();
        }
        return new Work(item, idIn(request.getAction(ParametersAction.class)), recipes.get(Recipe.nameOf(job)));
    }

    static String idIn(ParametersAction parameters) {
        return (String) parameters.getParameter(Recipe.ID).getValue();
    }

    /** Whether a running block waits for it. */
    boolean nested(List<Seat> seats) {
        return recipe.kind() == Recipe.Kind.CHILD
                || recipe.kind() == Recipe.Kind.NESTED
                        && seats.stream().anyMatch(seat -> seat.work().build.equals(build));
    }

    /** Before a shutdown, Jenkins starts only what a running build needs, such as a matrix's configurations. */
    boolean isHeldForShutdown() {
        return Queue.isBlockedByShutdown(item.task);
    }

    boolean matches(Node agent) {
        Label label = item.getAssignedLabel();
        return label == null ? !Pods.includes(agent) : label.getName().equals(agent.getLabelString());
    }

    /** Whether another plugin, by its own word, keeps it from this agent. */
    boolean isRefusedByNeighbour(Node agent) {
        if (!recipe.neighbour().limits()) {
            return false;
        }
        return item instanceof Queue.BuildableItem buildable
                ? QueueTaskDispatcher.all().stream()
                        .filter(dispatcher -> !dispatcher.getClass().getName().contains(".fairlane."))
                        .anyMatch(dispatcher -> dispatcher.canTake(agent, buildable) != null)
                : !isParked();
    }

    boolean isParked() {
        return item instanceof Queue.BlockedItem
                && String.valueOf(item.getWhy()).startsWith("Fairlane");
    }

    @Override
    public String toString() {
        return "build " + build + " of " + recipe;
    }
}
