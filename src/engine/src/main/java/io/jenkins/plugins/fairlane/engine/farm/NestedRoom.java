package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.history.NestedTask;
import io.jenkins.plugins.fairlane.engine.policy.Team;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The executors that nested tasks could have, once every task that ends by itself has ended. */
final class NestedRoom {
    private final Fleet fleet;
    private final Map<Need, BitSet> agentsByNeed;

    /** By position in the fleet. A cloud has one for each agent that it may yet bring. */
    private final int[] capacity;

    private final int[] free;
    private final BitSet withRoom;

    /** With nothing running. */
    NestedRoom(Farm farm) {
        fleet = farm.fleet();
        agentsByNeed = new HashMap<>();
        capacity = new int[fleet.size()];
        fleet.hostsAndClouds().filter(host -> !host.booking().hasBegun()).forEach(host -> {
            if (host.isCloud() || !host.oneShot() && farm.snapshot().isOnline(host.name())) {
                capacity[host.index()] += host.executors();
            }
            if (!host.isCloud()
                    && !host.oneShot()
                    && host.cloud() != null
                    && farm.snapshot().isOnline(host.name())) {
                capacity[cloudOf(host).index()]--;
            }
        });
        farm.memory().jobs().nesting().labels().stream()
                .filter(fleet::knows)
                .flatMap(label -> fleet.agentsOf(label).asleep().stream())
                .forEach(host -> capacity[host.index()] = host.executors());
        free = capacity.clone();
        withRoom = new BitSet();
        IntStream.range(0, free.length).filter(at -> free[at] > 0).forEach(withRoom::set);
    }

    private NestedRoom(NestedRoom other) {
        fleet = other.fleet;
        agentsByNeed = other.agentsByNeed;
        capacity = other.capacity;
        free = other.free.clone();
        withRoom = (BitSet) other.withRoom.clone();
    }

    NestedRoom copy() {
        return new NestedRoom(this);
    }

    /** @param sign 1 for a block that comes to stay, -1 for one that goes */
    void count(Host host, Task block, int sign) {
        Host counted = host.isSlot() ? cloudOf(host) : host;
        free[counted.index()] -= sign * (counted.isCloud() ? 1 : block.executors());
        withRoom.set(counted.index(), free[counted.index()] > 0);
    }

    boolean hasExecutorOn(Host host) {
        return withRoom.get((host.isSlot() ? cloudOf(host) : host).index());
    }

    /** Whether each of these tasks, nested in a block on that agent, could have an executor of its own. */
    boolean holds(List<NestedTask> tasks, Host ofBlock, Team team) {
        return holds(tasks, ofBlock, team, free, withRoom);
    }

    /** The same if no executor were taken, not even by that block. */
    boolean couldHold(List<NestedTask> tasks, Host ofBlock, Team team) {
        BitSet all = new BitSet();
        all.set(0, capacity.length);
        return holds(tasks, ofBlock, team, capacity, all);
    }

    /** By Hall's theorem they can, if every choice of them has as many executors between them. */
    private boolean holds(List<NestedTask> tasks, Host ofBlock, Team team, int[] executors, BitSet among) {
        List<BitSet> agents = new ArrayList<>(tasks.size());
        for (NestedTask task : tasks) {
            BitSet outer = agents.isEmpty() ? new BitSet() : agents.get(agents.size() - 1);
            if (agents.isEmpty()) {
                outer.set(ofBlock.index());
            }
            agents.add(task.sameAgent() ? outer : agentsByNeed.computeIfAbsent(new Need(task, team), this::agentsFor));
        }
        for (int choice = 1; choice < 1 << tasks.size(); choice++) {
            BitSet any = new BitSet();
            for (int at = 0; at < tasks.size(); at++) {
                if ((choice >> at & 1) == 1) {
                    any.or(agents.get(at));
                }
            }
            any.and(among);
            long missing = Integer.bitCount(choice);
            for (int at = any.nextSetBit(0); at >= 0 && missing > 0; at = any.nextSetBit(at + 1)) {
                missing -= Math.max(0, executors[at]);
            }
            if (missing > 0) {
                return false;
            }
        }
        return true;
    }

    private BitSet agentsFor(Need need) {
        NestedTask task = need.task();
        String label = task.label();
        Stream<Host> own =
                label != null && fleet.knows(label) ? fleet.agentsOf(label).hostsAndClouds().stream() : Stream.empty();
        Stream<Host> ofClouds = task.clouds().isEmpty()
                ? Stream.empty()
                : fleet.hostsAndClouds()
                        .filter(host -> host.cloud() != null
                                && task.clouds().contains(host.requireCloud().name()));
        BitSet agents = new BitSet();
        Stream.concat(own, ofClouds)
                .filter(host -> task.load() <= host.maxLoad() && host.pool().isOpenTo(need.team()))
                .forEach(host -> agents.set(host.index()));
        return agents;
    }

    private Host cloudOf(Host agent) {
        return Objects.requireNonNull(
                fleet.host(Cloud.hostName(agent.requireCloud().name())));
    }

    private record Need(NestedTask task, Team team) {}
}
