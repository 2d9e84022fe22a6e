package io.jenkins.plugins.fairlane.engine.policy;

import java.util.Collections;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A group of agents and the settings that hold for them, with the policy's top level already filled in.
 *
 * @param cloud the name of a cloud, whose agents are members whatever their labels
 * @param maxLoad per member; {@link Policy#UNLIMITED} if there is no limit
 * @param totalLoad for all of that cloud's agents together
 * @param resources what each member has, where that differs from the resource's perAgent
 * @param keepIdle how many idle executors a borrower must leave
 * @param hours when the owner and keepIdle hold; null for always
 * @param placement null unless one is named
 */
public record Pool(
        String name,
        Set<String> labels,
        @Nullable String cloud,
        int maxLoad,
        int totalLoad,
        int defaultLoad,
        Amounts resources,
        @Nullable String owner,
        int keepIdle,
        @Nullable Hours hours,
        MachineMethod machineMethod,
        @Nullable Placement placement,
        Allocation allocation,
        PreemptionPolicy preemption) {

    /** Whether an agent with these labels, its own name among them, is a member. */
    public boolean includes(Set<String> agentLabels) {
        return !Collections.disjoint(agentLabels, labels);
    }

    /** As it is outside its hours. */
    public Pool unowned() {
        return new Pool(
                name,
                labels,
                cloud,
                maxLoad,
                totalLoad,
                defaultLoad,
                resources,
                null,
                0,
                hours,
                machineMethod,
                placement,
                allocation,
                preemption);
    }
}
