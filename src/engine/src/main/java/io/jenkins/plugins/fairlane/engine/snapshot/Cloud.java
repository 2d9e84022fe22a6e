package io.jenkins.plugins.fairlane.engine.snapshot;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import java.util.Set;

/**
 * Something that brings agents on request. Each of its agents takes one of its slots.
 *
 * @param labels those that all of its agents have, where that is known, as in a scenario
 * @param maxAgents {@link Policy#UNLIMITED} if it has no cap, or does not tell
 * @param startSeconds how long an agent takes from its order until it is online
 * @param pods whether its agents are known as pods
 * @param leftToJenkins whether Jenkins orders its agents, so that no plan does
 */
public record Cloud(
        String name, Set<String> labels, int maxAgents, double startSeconds, boolean pods, boolean leftToJenkins) {

    /** The name of the {@link Host} that stands for a cloud. Jenkins allows no colon in an agent's name. */
    public static String hostName(String cloud) {
        return "cloud:" + cloud;
    }

    public static boolean isHostName(String name) {
        return name.startsWith(hostName(""));
    }

    public Cloud withMaxAgents(int cap) {
        return new Cloud(name, labels, cap, startSeconds, pods, leftToJenkins);
    }

    Cloud asLeftToJenkins() {
        return new Cloud(name, labels, maxAgents, startSeconds, pods, true);
    }

    public String agentWord() {
        return pods ? "pod" : "agent";
    }
}
