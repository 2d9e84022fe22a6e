package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.AgentSample;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Machine;
import java.util.List;
import java.util.Map;

/** The cores and the memory of one agent during a pass, or of several that share them. A preempted task counts until it has left. */
final class MachineState {
    private final Resources booked = new Resources();
    private final Resources bookedAgainstNested = new Resources();
    private final boolean shared;
    private final int executors;

    /** What is in use, and was not seen to be any task's: the system's, containers', or what builds have left running. */
    private final long otherMemoryMb;

    private long unseenMemoryMb;

    MachineState(List<Host> hosts, Map<String, AgentSample> samples) {
        int executorsOfAll = 0;
        long ofTasks = 0;
        AgentSample latest = null;
        for (Host host : hosts) {
            executorsOfAll += host.executors();
            AgentSample sample = samples.get(host.name());
            if (sample != null && sample.availableMemoryMb() >= 0) {
                latest = latest == null || sample.taken() > latest.taken() ? sample : latest;
                for (Size used : sample.tasks().values()) {
                    ofTasks += used.memoryMb();
                }
            }
        }
        this.shared = hosts.size() > 1;
        this.executors = executorsOfAll;
        this.otherMemoryMb =
                latest == null ? 0 : Math.max(0, realMemoryMb(hosts.get(0)) - latest.availableMemoryMb() - ofTasks);
    }

    boolean isShared() {
        return shared;
    }

    int executors() {
        return executors;
    }

    /** By the tasks of all its agents. */
    Resources booked(boolean againstNested) {
        return againstNested ? bookedAgainstNested : booked;
    }

    void count(Occupant occupant, int sign) {
        unseenMemoryMb += (long) sign * occupant.booked().unseenMemoryMb();
        booked.count(occupant.booked(), sign);
        if (!occupant.isOverlookedBy(true)) {
            bookedAgainstNested.count(occupant.booked(), sign);
        }
    }

    /** What tasks have booked for work that cannot be seen is part of the other memory, and must not count twice. */
    void addOtherMemoryTo(Resources room) {
        room.countMemory(Math.max(0, otherMemoryMb - unseenMemoryMb), otherMemoryMb);
    }

    /** Of a machine that is larger than is stated, the rest takes what is no task's. */
    private static int realMemoryMb(Host host) {
        Machine machine = host.agent().machine();
        return host.size().min(machine == null ? Size.NONE : machine.size()).memoryMb();
    }
}
