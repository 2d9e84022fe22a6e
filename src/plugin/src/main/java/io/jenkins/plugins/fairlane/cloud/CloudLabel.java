package io.jenkins.plugins.fairlane.cloud;

import hudson.model.Label;
import hudson.model.Node;
import hudson.slaves.NodeProvisioner;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;

/**
 * A label as something to ask clouds for.
 *
 * @param label null for any agent
 */
record CloudLabel(@Nullable Label label) {
    static CloudLabel of(String expression) {
        return new CloudLabel(expression.isEmpty() ? null : Jenkins.get().getLabel(expression));
    }

    String expression() {
        return label == null ? "" : label.getExpression();
    }

    NodeProvisioner stockProvisioner() {
        return label == null ? Jenkins.get().unlabeledNodeProvisioner : label.nodeProvisioner;
    }

    boolean matches(Node node) {
        return label == null ? node.getMode() == Node.Mode.NORMAL : label.matches(node);
    }
}
