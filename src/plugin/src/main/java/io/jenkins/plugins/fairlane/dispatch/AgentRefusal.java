package io.jenkins.plugins.fairlane.dispatch;

import hudson.model.Computer;
import hudson.model.Node;
import hudson.model.queue.CauseOfBlockage;
import jenkins.model.Jenkins;

/**
 * Why Jenkins or another plugin refuses an item on one agent. Those words may name other people's jobs. Jenkins shows
 * them to whoever may read the item, but only while the agent has an executor to offer.
 */
final class AgentRefusal extends CauseOfBlockage {
    private final String agent;
    private final CauseOfBlockage cause;

    AgentRefusal(Node agent, CauseOfBlockage cause) {
        this.agent = agent.getNodeName();
        this.cause = cause;
    }

    boolean isOn(Node node) {
        return agent.equals(node.getNodeName());
    }

    /** Whether Jenkins, left to itself, would have these words in the item's tooltip now. */
    boolean isShownByJenkins() {
        Computer computer = Jenkins.get().getComputer(agent);
        return computer != null
                && computer.isOnline()
                && computer.countIdle() > 0
                && !Jenkins.get().isQuietingDown();
    }

    @Override
    public String getShortDescription() {
        return cause.getShortDescription();
    }
}
