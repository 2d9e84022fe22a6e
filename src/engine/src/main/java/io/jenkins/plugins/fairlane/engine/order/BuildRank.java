package io.jenkins.plugins.fairlane.engine.order;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.policy.BuildOrder;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;

/** A turn and its build's place among builds: least first, by two figures that depend on buildOrder. */
record BuildRank(double major, long minor, Turn turn) implements Comparable<BuildRank> {
    static BuildRank of(Turn turn, Farm farm, LabelAgents reach) {
        Task task = turn.task();
        if (farm.policy().buildOrder() == BuildOrder.OLDEST) {
            return new BuildRank(task.build().began(), task.build().sequence(), turn);
        }
        int executors = farm.build(task).executorsOn(reach);
        return new BuildRank(executors < task.spec().minAgents() ? 0 : 1, executors, turn);
    }

    /** Whether no build can rank better, so that only submission decides among such turns. */
    boolean isForemost(Policy policy) {
        return policy.buildOrder() == BuildOrder.FAIR && major == 0 && minor == 0;
    }

    @Override
    public int compareTo(BuildRank other) {
        int order = Double.compare(major, other.major);
        order = order != 0 ? order : Long.compare(minor, other.minor);
        return order != 0 ? order : turn.compareTo(other.turn);
    }
}
