package io.jenkins.plugins.fairlane.engine.preemption;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.history.Nomination;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Room that earlier preemptions have freed, or are freeing, for a task that still waits.
 *
 * @param vacated whether its victims have all left
 */
public record NominatedTask(Task taker, AgentState agent, boolean vacated) {
    /** Those that still hold, oldest first. */
    public static List<NominatedTask> in(Farm farm) {
        Map<String, Nomination> grants = farm.memory().grants();
        if (grants.isEmpty()) {
            return List.of();
        }
        Map<String, Task> takers = new HashMap<>();
        for (Task task : farm.snapshot().waiting()) {
            if (grants.containsKey(task.id())) {
                takers.put(task.id(), task);
            }
        }
        List<NominatedTask> rooms = new ArrayList<>();
        grants.forEach((id, grant) -> {
            Task taker = takers.get(id);
            AgentState agent = farm.agent(grant.agent());
            if (taker != null
                    && agent != null
                    && farm.shape(taker).includes(agent)
                    && CompletingTask.inTime(grant.made(), farm)) {
                boolean vacated = agent.occupants().stream()
                        .noneMatch(one ->
                                grant.victims().contains(one.task().id()) && CompletingTask.wasStopped(one, farm));
                rooms.add(new NominatedTask(taker, agent, vacated));
            }
        });
        return rooms;
    }
}
