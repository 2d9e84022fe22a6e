package io.jenkins.plugins.fairlane.controller;

import hudson.model.Computer;
import hudson.model.Node;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The name by which Fairlane knows an agent: its own label, since the built-in node's name is empty. */
@Restricted(NoExternalUse.class)
public final class AgentNames {
    private AgentNames() {}

    public static String of(Node node) {
        String name = node.getNodeName();
        return name.isEmpty() ? node.getSelfLabel().getName() : name;
    }

    /** The same for a computer, whose node may be gone. */
    public static String of(Computer computer) {
        Node node = computer.getName().isEmpty() ? computer.getNode() : null;
        return node == null ? computer.getName() : of(node);
    }
}
