package io.jenkins.plugins.fairlane.engine.policy;

/** How builds of one team share its turn. */
public enum BuildOrder {
    /** The build that has the least work waiting, allowing for how long ago it began. */
    SHORTEST,
    FAIR,
    OLDEST,
    /** None before another: tasks go by their submission, as in stock Jenkins. */
    FIFO;

    /** Whether it tells builds apart before their tasks' turns, and not only while one is below a minAgents of several. */
    public boolean ranksBuilds() {
        return this == FAIR || this == OLDEST;
    }
}
