package io.jenkins.plugins.fairlane.engine.preemption;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.history.Eviction;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.List;

/** A victim of an earlier pass that is still cleaning up, and when it will no longer be waited for. */
public record CompletingTask(Occupant victim, AgentState agent, double deadline) {
    /** A clean-up that hangs must not close an agent, or keep the taker from other victims, for ever. */
    public static final double CLEAN_UP_SECONDS = 600;

    public static List<CompletingTask> in(Farm farm) {
        List<CompletingTask> leaving = new ArrayList<>();
        farm.memory().stops().forEach((id, stop) -> {
            AgentState agent = farm.agent(stop.agent());
            if (agent == null || !inTime(stop.made(), farm)) {
                return;
            }
            for (Occupant occupant : agent.occupants()) {
                if (occupant.task().id().equals(id) && wasStopped(occupant, farm)) {
                    leaving.add(new CompletingTask(occupant, agent, stop.made() + CLEAN_UP_SECONDS));
                }
            }
        });
        return leaving;
    }

    static boolean wasStopped(Occupant occupant, Farm farm) {
        Eviction stop = farm.memory().stops().get(occupant.task().id());
        return stop != null && stop.preemptions() == occupant.task().preemptions();
    }

    /** Also false once the clock has been set back that far, which must not prolong the wait. */
    static boolean inTime(double stopped, Farm farm) {
        return Math.abs(farm.now() - stopped) + Task.TIME_TOLERANCE < CLEAN_UP_SECONDS;
    }
}
