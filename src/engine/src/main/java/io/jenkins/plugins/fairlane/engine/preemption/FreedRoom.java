package io.jenkins.plugins.fairlane.engine.preemption;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.history.Grant;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Room that earlier preemptions have freed, or are freeing, for a task that still waits.
 *
 * @param leaving the victims that are still on the agent
 */
public record FreedRoom(Task taker, AgentState agent, List<Occupant> leaving, double deadline) {
    /** A clean-up that hangs must not close an agent, or keep the taker from other victims, for ever. */
    public static final double CLEAN_UP_SECONDS = 600;

    /** Those that still hold, oldest first. */
    public static List<FreedRoom> in(Farm farm) {
        Map<String, Grant> grants = farm.memory().grants();
        if (grants.isEmpty()) {
            return List.of();
        }
        Map<String, Task> takers = new HashMap<>();
        for (Task task : farm.snapshot().waiting()) {
            if (grants.containsKey(task.id())) {
                takers.put(task.id(), task);
            }
        }
        List<FreedRoom> rooms = new ArrayList<>();
        grants.forEach((id, grant) -> {
            Task taker = takers.get(id);
            AgentState agent = farm.agent(grant.agent());
            if (taker == null || agent == null || !farm.shape(taker).includes(agent)) {
                return;
            }
            List<Occupant> leaving = agent.occupants().stream()
                    .filter(one -> grant.stops(one.task()))
                    .toList();
            double deadline = grant.made() + CLEAN_UP_SECONDS;
            // A clock that was set back must not prolong the wait.
            if (Math.abs(farm.now() - grant.made()) + Task.TIME_TOLERANCE < CLEAN_UP_SECONDS) {
                rooms.add(new FreedRoom(taker, agent, leaving, deadline));
            }
        });
        return rooms;
    }
}
