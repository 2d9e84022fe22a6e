package io.jenkins.plugins.fairlane.engine.snapshot;

import io.jenkins.plugins.fairlane.engine.policy.Allocation;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.policy.Sizing;
import io.jenkins.plugins.fairlane.engine.policy.Team;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An agent with what it takes from the policy. A cloud is a host too: one large agent whose executors are its slots, so
 * that they are ordered, shared, backfilled and preempted by the same rules.
 *
 * @param index its position in the fleet, which is ordered by name
 * @param pools every pool that it belongs to
 * @param pool the first of them as it stands at this hour, else the policy's top level
 * @param mode its pools', else the policy's
 * @param booking its next or present one
 * @param cloud the cloud that it stands for, or that brought it
 */
public record Host(
        int index,
        Agent agent,
        List<Pool> pools,
        Pool pool,
        Mode mode,
        Limits limits,
        Period booking,
        @Nullable Cloud cloud,
        boolean isCloud) {
    public static Host of(int index, Agent agent, @Nullable Cloud cloud, Timetable timetable) {
        Policy policy = timetable.policy();
        List<Pool> pools = policy.poolsOf(agent.labels(), agent.cloud());
        Pool pool = pools.isEmpty() ? policy.topLevel() : timetable.inForce(pools.get(0));
        Limits limits = new Limits(
                pool.allocation() == Allocation.EXCLUSIVE ? Limits.Kind.EXCLUSIVE_AGENT : Limits.Kind.AGENT,
                agent.executors(),
                Objects.requireNonNullElse(agent.maxLoad(), pool.maxLoad()),
                agent.resources()
                        .orElse(pool.resources())
                        .orElse(policy.resources().perAgent()),
                policy.mode() == Mode.OFF || pool.sizing() == Sizing.OFF || isOrdered(cloud)
                        ? Size.NONE
                        : sizeOf(agent, pool, cloud));
        return new Host(
                index,
                agent,
                pools,
                pool,
                modeOf(pools, cloud, policy),
                limits,
                timetable.bookingOf(agent.labels(), pools),
                cloud,
                false);
    }

    static Host of(int index, Cloud cloud, Timetable timetable) {
        String name = Cloud.hostName(cloud.name());
        Agent slots = new Agent(name, cloud.labels(), cloud.maxAgents(), null, Amounts.NONE, false, cloud.name());
        Host host = of(index, slots, cloud, timetable);
        int totalLoad = host.pools().stream().mapToInt(Pool::totalLoad).min().orElse(Policy.UNLIMITED);
        Limits limits = new Limits(
                Limits.Kind.SLOTS,
                cloud.maxAgents(),
                totalLoad,
                host.resources(),
                isOrdered(cloud) ? quotaOf(host.pools()) : Size.NONE);
        return new Host(index, slots, host.pools(), host.pool(), host.mode(), limits, host.booking(), cloud, true);
    }

    /** For a host that is known to be a cloud, or a cloud's agent. */
    public Cloud requireCloud() {
        return Objects.requireNonNull(cloud);
    }

    /** Whether it is a cloud's agent for a single task, so that the task holds the slot and its end frees it. */
    public boolean isSlot() {
        return cloud != null && oneShot() && executors() == 1;
    }

    /** Whether Fairlane decides what starts there. */
    public boolean enforced() {
        return mode == Mode.ENFORCE;
    }

    public String name() {
        return agent.name();
    }

    public int executors() {
        return agent.executors();
    }

    public int maxLoad() {
        return limits.load();
    }

    /** What the agent states, else its pool, else what has been measured; for a cloud, its quota. */
    public Size size() {
        return isCloud ? limits.size() : sizeOf(agent, pool, cloud);
    }

    /** Whether it is an agent whose tasks book its memory. */
    public boolean isSized() {
        return !isCloud && !limits.size().isNone();
    }

    /** The machine that it shares with other agents. One whose size is stated has that to itself. */
    public @Nullable String machineId() {
        Machine machine = agent.machine();
        return machine != null
                        && isSized()
                        && agent.size().isNone()
                        && pool.size().isNone()
                ? machine.id()
                : null;
    }

    /** Whether it is a cloud with a totalLoad or a quota. */
    public boolean hasTotals() {
        return isCloud && (maxLoad() != Policy.UNLIMITED || !limits.size().isNone());
    }

    /** Whether it is a cloud whose agents Fairlane orders, or one of those. Its tasks book what their pods request. */
    public boolean booksRequests() {
        return isOrdered(cloud);
    }

    /** What it has of each named resource; for a cloud, what each of its agents has. */
    public Amounts resources() {
        return Objects.requireNonNull(limits.named());
    }

    /** Its labels, and the names of its pools and its cloud. */
    public Set<String> labels() {
        Set<String> labels = new HashSet<>(agent.labels());
        pools.forEach(member -> labels.add(member.name()));
        Optional.ofNullable(cloud).ifPresent(own -> labels.add(own.name()));
        return labels;
    }

    public boolean oneShot() {
        return agent.oneShot();
    }

    public boolean exclusive() {
        return limits.kind() == Limits.Kind.EXCLUSIVE_AGENT;
    }

    public boolean ownedBy(Team team) {
        return team.isWithin(pool.owner());
    }

    /** Whether this team would only borrow it. */
    public boolean lentTo(Team team) {
        return pool.owner() != null && !ownedBy(team);
    }

    /** An agent that Fairlane has ordered is enforced, or its task could not claim it and would order another. */
    private static Mode modeOf(List<Pool> pools, @Nullable Cloud cloud, Policy policy) {
        boolean ordered = policy.mixed()
                && cloud != null
                && isOrdered(cloud)
                && policy.modeOf(policy.poolsOf(cloud.labels(), cloud.name())) == Mode.ENFORCE;
        return ordered ? Mode.ENFORCE : policy.modeOf(pools);
    }

    private static boolean isOrdered(@Nullable Cloud cloud) {
        return cloud != null && !cloud.leftToJenkins();
    }

    private static Size sizeOf(Agent agent, Pool pool, @Nullable Cloud cloud) {
        Machine machine = agent.machine();
        return agent.size()
                .orElse(isOrdered(cloud) ? Size.NONE : pool.size())
                .orElse(machine == null ? Size.NONE : machine.size());
    }

    private static Size quotaOf(List<Pool> pools) {
        return pools.stream()
                .filter(pool -> pool.cloud() != null)
                .map(Pool::size)
                .reduce(Size.NONE, Size::min);
    }
}
