package io.jenkins.plugins.fairlane.engine.preemption;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Fit;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Whether a taker fits an agent and the farm's totals, as victims are chosen and spared again. */
final class Room {
    private final Fit onAgent;
    private final Fit ofTotals;
    private final Set<Occupant> elsewhere = new LinkedHashSet<>();

    Room(Farm farm, Task taker, Shape shape, AgentState agent) {
        onAgent = Fit.on(agent, taker, shape);
        ofTotals = shape.fitOfTotals();
        for (Occupant holder :
                ofTotals.fits() ? List.<Occupant>of() : farm.quotas().holders()) {
            if (!holder.takes().only(shape.wanted().names()::contains).isEmpty()
                    && !agent.holds(holder)
                    && farm.agent(holder.run().agent()) != null) {
                elsewhere.add(holder);
            }
        }
    }

    /** The tasks on other agents that hold what the taker lacks. */
    Set<Occupant> holdersElsewhere() {
        return elsewhere;
    }

    boolean isElsewhere(Occupant occupant) {
        return !elsewhere.isEmpty() && elsewhere.contains(occupant);
    }

    boolean fits() {
        return onAgent.fits() && ofTotals.fits();
    }

    boolean excludes(Occupant occupant) {
        return !isElsewhere(occupant) && onAgent.excludes(occupant);
    }

    /** False if the taker cannot fit whichever so many of the candidates leave. */
    boolean mayFitWithout(int count, List<Occupant> candidates) {
        List<Occupant> here = elsewhere.isEmpty()
                ? candidates
                : candidates.stream().filter(one -> !isElsewhere(one)).toList();
        return onAgent.mayFitWithout(count, here) && (ofTotals.fits() || ofTotals.mayFitWithout(count, candidates));
    }

    void remove(Occupant victim) {
        ofTotals.remove(victim);
        if (!isElsewhere(victim)) {
            onAgent.remove(victim);
        }
    }

    void add(Occupant spared) {
        ofTotals.add(spared);
        if (!isElsewhere(spared)) {
            onAgent.add(spared);
        }
    }
}
