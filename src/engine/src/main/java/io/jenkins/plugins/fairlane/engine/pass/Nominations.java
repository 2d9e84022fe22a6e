package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.history.Eviction;
import io.jenkins.plugins.fairlane.engine.placement.Placer;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Room freed by preemption goes to the task that it was freed for, and is kept for it while victims clean up. */
record Nominations(Farm farm, Placer placer, PlanDraft draft) {
    /** A clean-up that hangs must not close an agent, or keep the taker from other victims, for ever. */
    private static final double CLEAN_UP_SECONDS = 600;

    void run() {
        List<Nominee> notReady = new ArrayList<>();
        for (Nominee nominee : nominees()) {
            Task taker = nominee.taker();
            if (farm.capOn(taker) == null && farm.shape(taker).fits(taker, nominee.agent())) {
                draft.start(placer.place(taker, nominee.agent(), List.of()));
            } else {
                notReady.add(nominee);
            }
        }
        farm.memory().evictions().forEach(this::drain);
        for (Nominee nominee : notReady) {
            Task taker = nominee.taker();
            boolean drains = nominee.agent().draining()
                    || farm.quotas().drains(farm.shape(taker).wanted());
            if (drains && farm.capOn(taker) == null) {
                placer.keepRoom(taker, nominee.agent(), Reason.CLEAN_UP);
            }
        }
    }

    /** Oldest first, but those whose victims have left before all others, which could else get their room. */
    private List<Nominee> nominees() {
        List<Nominee> nominees = new ArrayList<>();
        farm.memory().nominations().forEach((id, nomination) -> {
            Task taker = farm.waiting().get(id);
            AgentState agent = farm.agent(nomination.agent());
            if (taker == null || agent == null || !inTime(nomination.made())) {
                return;
            }
            boolean victimsStay = Stream.concat(agent.occupants().stream(), farm.quotas().holders().stream())
                    .anyMatch(one -> nomination.victims().contains(one.task().id()) && farm.isEvicted(one));
            // After a restart the taker's agent may come back later than a victim that holds its resource.
            boolean comingBack =
                    victimsStay && !agent.online() && farm.shape(taker).lacksResources();
            if (comingBack || farm.shape(taker).includes(agent)) {
                nominees.add(new Nominee(taker, agent, victimsStay));
            }
        });
        nominees.sort(Comparator.comparing(Nominee::victimsStay));
        return nominees;
    }

    /** Closes the agent of a victim that is still cleaning up. */
    private void drain(String victim, Eviction eviction) {
        AgentState agent = farm.agent(eviction.agent());
        if (agent != null && inTime(eviction.made())) {
            for (Occupant occupant : List.copyOf(agent.occupants())) {
                if (occupant.task().id().equals(victim) && farm.isEvicted(occupant)) {
                    farm.evict(occupant, agent);
                    draft.passAgainAt(eviction.made() + CLEAN_UP_SECONDS);
                }
            }
        }
    }

    /** Also false once the clock has been set back that far, which must not prolong the wait. */
    private boolean inTime(double preempted) {
        return Math.abs(farm.now() - preempted) + Task.TIME_TOLERANCE < CLEAN_UP_SECONDS;
    }

    private record Nominee(Task taker, AgentState agent, boolean victimsStay) {}
}
