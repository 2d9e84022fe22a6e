package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.Values;
import java.util.Collections;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A group of agents and the settings that hold for them, with the policy's top level already filled in.
 *
 * @param values all of its keys; those that a pass reads often are components too
 * @param cloud the name of a cloud, whose agents are members whatever their labels
 * @param maxLoad per member; {@link Policy#UNLIMITED} if there is no limit
 * @param totalLoad for all of that cloud's agents together
 * @param size of each member; for a cloud whose agents Fairlane orders, of all of them together
 * @param resources what each member has, where that differs from the resource's perAgent
 * @param lendTo the teams that may borrow it; null for all
 * @param keepIdle how many idle executors a borrower must leave
 * @param hours when the owner, lendTo and keepIdle hold; null for always
 * @param placement null unless one is named
 */
public record Pool(
        Values values,
        String name,
        Set<String> labels,
        @Nullable String cloud,
        int maxLoad,
        int totalLoad,
        int defaultLoad,
        Sizing sizing,
        Size size,
        Amounts resources,
        @Nullable String owner,
        @Nullable Set<String> lendTo,
        int keepIdle,
        @Nullable Hours hours,
        MachineMethod machineMethod,
        @Nullable Placement placement,
        Allocation allocation,
        PreemptionPolicy preemption) {
    static Pool of(Values values) {
        return new Pool(
                values,
                values.get(PolicyKeys.POOL_NAME, ""),
                values.get(PolicyKeys.LABELS, Set.of()),
                values.find(PolicyKeys.CLOUD),
                values.get(PolicyKeys.MAX_LOAD),
                values.get(PolicyKeys.TOTAL_LOAD),
                values.get(PolicyKeys.DEFAULT_LOAD),
                values.get(PolicyKeys.SIZING),
                Size.of(values),
                values.get(Amounts.KEY),
                values.find(PolicyKeys.OWNER),
                values.find(PolicyKeys.LEND_TO),
                values.get(PolicyKeys.KEEP_IDLE),
                values.find(Hours.KEY),
                values.get(PolicyKeys.MACHINE_METHOD, MachineMethod.EXPECTED_WAIT),
                values.find(Options.PLACEMENT),
                values.get(PolicyKeys.ALLOCATION),
                values.get(PolicyKeys.PREEMPTION));
    }

    /** Whether an agent with these labels, its own name among them, is a member. */
    public boolean includes(Set<String> agentLabels) {
        return !Collections.disjoint(agentLabels, labels);
    }

    /** Null unless it names one. {@link Policy#modeOf} says which holds. */
    @Nullable
    Mode namedMode() {
        return values.find(PolicyKeys.MODE);
    }

    /** Unless the policy names a method, the least booked agent is preferred. */
    public boolean namesMachineMethod() {
        return values.find(PolicyKeys.MACHINE_METHOD) != null;
    }

    /** Whether the team owns it or may borrow it. */
    public boolean isOpenTo(Team team) {
        return lendTo == null || team.isWithin(owner) || team.isWithinAny(lendTo);
    }

    /** What an hour of a whole member costs. The price is for each executor, but for a cloud's agent as a whole. */
    public OptionalDouble priceOfAgentHour(int executors, boolean ofCloud) {
        Double price = values.find(PolicyKeys.PRICE_PER_HOUR);
        return price == null ? OptionalDouble.empty() : OptionalDouble.of(ofCloud ? price : price * executors);
    }

    /** As it is outside its hours. */
    public Pool unowned() {
        return of(values.with(PolicyKeys.OWNER, null)
                .with(PolicyKeys.LEND_TO, null)
                .with(PolicyKeys.KEEP_IDLE, 0));
    }
}
