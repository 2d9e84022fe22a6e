package io.jenkins.plugins.fairlane.pipeline;

import hudson.model.Action;
import java.util.List;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Changes the actions of a flow node that other threads read. */
@Restricted(NoExternalUse.class)
public final class NodeActions {
    private NodeActions() {}

    /** Jenkins' own way removes first and saves, so that a reader or a crash can find the node with neither action. */
    public static void replace(FlowNode node, Action action) {
        List<? extends Action> earlier = node.getActions(action.getClass());
        if (!earlier.contains(action)) {
            node.addAction(action);
        }
        earlier.stream().filter(other -> other != action).forEach(node::removeAction);
    }
}
