package io.jenkins.plugins.fairlane.controller;

import hudson.model.Label;
import hudson.model.Node;
import hudson.slaves.Cloud;
import hudson.slaves.NodeProvisioner;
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
    public static TaskLabel of(String expression) {
        return new TaskLabel(expression.isEmpty() ? null : Jenkins.get().getLabel(expression));
    }

    public String expression() {
        return label == null ? "" : label.getExpression();
    }

    public boolean matches(Node node) {
        return label == null ? node.getMode() == Node.Mode.NORMAL : label.matches(node);
    }

    /** Whether a cloud could bring an agent for it. */
    public boolean inCloud() {
        return label == null
                ? Jenkins.get().clouds.stream().anyMatch(cloud -> cloud.canProvision(new Cloud.CloudState(null, 0)))
                : !label.getClouds().isEmpty();
    }

    public NodeProvisioner stockProvisioner() {
        return label == null ? Jenkins.get().unlabeledNodeProvisioner : label.nodeProvisioner;
    }
}
