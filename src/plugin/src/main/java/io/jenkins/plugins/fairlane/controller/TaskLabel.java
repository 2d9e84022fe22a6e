package io.jenkins.plugins.fairlane.controller;

import hudson.model.Label;
import hudson.model.Node;
import hudson.slaves.Cloud;
import hudson.slaves.NodeProvisioner;
import java.util.List;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * The label that a task asks for. Jenkins has null for any agent, and the engine an empty expression.
 *
 * @param label null for any agent
 */
@Restricted(NoExternalUse.class)
public record TaskLabel(@Nullable Label label) {
    /**
     * An expression is parsed anew, and is right only until a node changes. Jenkins keeps its labels by the text that was
     * typed, so asking it for this spelling could make a twin, with a provisioner of its own.
     */
    public static TaskLabel of(String expression) {
        return new TaskLabel(expression.isEmpty() ? null : Label.parseExpression(expression));
    }

    public String expression() {
        return label == null ? "" : label.getExpression();
    }

    public boolean matches(Node node) {
        return label == null ? node.getMode() == Node.Mode.NORMAL : label.matches(node);
    }

    /** The clouds that could bring an agent for it. They may be slow to say, and Jenkins' own list of them is stale. */
    public List<Cloud> clouds() {
        return Jenkins.get().clouds.stream()
                .filter(cloud -> cloud.canProvision(new Cloud.CloudState(label, 0)))
                .toList();
    }

    public NodeProvisioner stockProvisioner() {
        return label == null ? Jenkins.get().unlabeledNodeProvisioner : label.nodeProvisioner;
    }
}
