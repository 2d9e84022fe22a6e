package io.jenkins.plugins.fairlane.soak;

import hudson.matrix.MatrixConfiguration;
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
        ParametersAction parameters = item.task instanceof PlaceholderTask block
                ? block.runForDisplay().getAction(ParametersAction.class)
                : item.getAction(ParametersAction.class);
        Item job = item.task instanceof MatrixConfiguration configuration
                ? configuration.getParent()
                : (Item) item.task.getOwnerTask();
        return new Work(item, idIn(parameters), recipes.get(job.getFullName()));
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
                : !String.valueOf(item.getWhy()).startsWith("Fairlane");
    }

    @Override
    public String toString() {
        return "build " + build + " of " + recipe;
    }
}
