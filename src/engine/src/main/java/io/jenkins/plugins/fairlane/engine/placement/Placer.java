package io.jenkins.plugins.fairlane.engine.placement;

import io.jenkins.plugins.fairlane.engine.backfill.Attempt;
import io.jenkins.plugins.fairlane.engine.backfill.Backfill;
import io.jenkins.plugins.fairlane.engine.backfill.Clearance;
import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.history.Rotation;
import io.jenkins.plugins.fairlane.engine.plan.Overtake;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the best agents by preference, by being there already, by ownership, by overtakes, by deep or wide, and by the machine method, in that order. */
public final class Placer {
    /** Worse than any rank of an agent that is there. */
    private static final int NEW_AGENT = 6;

    /** Worse than any rank of one that is preferred. */
    private static final int NOT_PREFERRED = 2 * NEW_AGENT;

    private final Farm farm;
    private final Backfill backfill;
    private final OwnerDemand owners;
    private final Rotation rotation;
    private final AgentChooser chooser;
    private final Map<String, KeptRoom> kept = new HashMap<>();

    public Placer(Farm farm, Backfill backfill) {
        this.farm = farm;
        this.backfill = backfill;
        this.owners = new OwnerDemand(farm);
        this.rotation = farm.memory().rotation().copy();
        this.chooser = new AgentChooser(farm, rotation, new ExpectedWait(farm));
    }

    public Shortlist shortlist(Task task, Shape shape) {
        // No owner holds an awaited task back.
        boolean awaited = farm.nesting().isAwaited(task);
        List<AgentState> best = new ArrayList<>();
        List<AgentState> held = new ArrayList<>();
        String neededBy = null;
        boolean ownerYetToCome = false;
        boolean mayDeadlock = false;
        boolean nests = farm.deadlocks().isKnownToNest(task);
        boolean overtakesEverywhere = true;
        int bestRank = Integer.MAX_VALUE;
        BitSet preferred = farm.constraints().preferredBy(task);
        for (AgentState agent : shape.fitting(task)) {
            int ownersLead = awaited ? -1 : owners.lead(task, agent);
            if (ownersLead >= 0) {
                neededBy = agent.host().pool().owner();
                ownerYetToCome |= ownersLead == 0;
                continue;
            }
            if (nests && !farm.deadlocks().allows(task, agent)) {
                mayDeadlock = true;
                continue;
            }
            Clearance clearance = backfill.judge(new Attempt(task, agent));
            if (clearance == Clearance.HELD) {
                held.add(agent);
            } else {
                overtakesEverywhere &= clearance != Clearance.CLEAR;
                int rank = (preferred == null || preferred.get(agent.host().index()) ? 0 : NOT_PREFERRED)
                        + (agent.host().isCloud() ? NEW_AGENT : 0)
                        + 2 * ownership(task, agent.host())
                        + (clearance == Clearance.COUNTED_OVERTAKE ? 1 : 0);
                if (rank < bestRank) {
                    best.clear();
                    bestRank = rank;
                }
                if (rank == bestRank) {
                    best.add(agent);
                }
            }
        }
        return new Shortlist(best, overtakesEverywhere, held, neededBy, ownerYetToCome, mayDeadlock);
    }

    public AgentState choose(Task task, Shape shape, List<AgentState> shortlisted) {
        if (shortlisted.get(0).host().isCloud()) {
            return AgentChooser.cheapest(shortlisted, AgentState::busyExecutors);
        }
        List<AgentState> candidates = shortlisted;
        if (farm.build(task).executors() > 0) {
            candidates = AgentChooser.allCheapest(candidates, agent -> crowding(task, agent));
        }
        return chooser.choose(task, shape.labelAgents().home(), candidates);
    }

    /** Whether the agent's owner needs it. */
    public boolean isNeededByOwner(AgentState agent, Task borrower) {
        return owners.lead(borrower, agent) >= 0;
    }

    /** Whether an owner needs any of the agents that the task fits. */
    public boolean isAnyNeededByOwner(Task borrower, Shape shape) {
        return shape.labelAgents().hasOwners()
                && shape.fitting(borrower).stream().anyMatch(agent -> isNeededByOwner(agent, borrower));
    }

    /** Whether owners need every agent that tasks of this shape fit, and one of them for a task of equal priority. */
    public boolean ownerGoesFirstEverywhere(Task borrower) {
        if (farm.fitsByBuild(borrower)) {
            return false;
        }
        boolean yetToCome = false;
        for (AgentState agent : farm.shape(borrower).fitting(borrower)) {
            int lead = owners.lead(borrower, agent);
            if (lead < 0) {
                return false;
            }
            yetToCome |= lead == 0;
        }
        return yetToCome;
    }

    /**
     * Keeps room for a task that cannot start on the agent yet. It keeps no other agent from borrowers meanwhile, and
     * counts against no quota if its agent may never come.
     */
    public void keepRoom(Task task, AgentState agent, Reason reason) {
        owners.placed(task);
        Occupant occupant = farm.keepRoom(task, agent);
        if (reason.agentFails()) {
            farm.quotas().release(occupant);
        }
        kept.put(task.id(), new KeptRoom(occupant, agent, reason));
    }

    /** Such a task still has its turn, in which it may start elsewhere, but it stops and holds nobody else. */
    public boolean keepsRoomFor(Task task) {
        return !kept.isEmpty() && kept.containsKey(task.id());
    }

    /** By task id. The map is not to be changed. */
    public Map<String, KeptRoom> keptRoom() {
        return kept;
    }

    /** The task starts elsewhere. Returns whether room had been kept for it. */
    public boolean giveUpRoom(Task task) {
        KeptRoom room = kept.remove(task.id());
        if (room != null) {
            farm.giveUpRoom(room.occupant(), room.agent());
            if (!room.reason().agentFails()) {
                farm.quotas().release(room.occupant());
            }
        }
        return room != null;
    }

    /** Puts the task on the agent, for the rest of the pass. */
    public Start place(Task task, AgentState agent, List<Overtake> overtakes) {
        Start start = new Start(task, agent.host(), farm.agentsOf(task).home(), overtakes);
        farm.place(task, agent);
        owners.placed(task);
        rotation.advance(start);
        return start;
    }

    /** Under deep an agent that runs the task's build comes before one that does not, and under wide after it. */
    private static int crowding(Task task, AgentState agent) {
        int beside = agent.tasksOfSameBuild(task);
        return task.gathersOn(agent.host()) ? -Integer.signum(beside) : beside;
    }

    private static int ownership(Task task, Host host) {
        if (host.pool().owner() == null) {
            return 1;
        }
        return host.ownedBy(task.team()) ? 0 : 2;
    }

    public record KeptRoom(Occupant occupant, AgentState agent, Reason reason) {}

    /**
     * The agents that a task fits, sorted out.
     *
     * @param best those that it may take, and that are best by preference, by ownership and then by not making a counted overtake
     * @param overtakesEverywhere whether every agent that it may take is wanted by a blocked task
     * @param held those where backfill holds it
     * @param neededBy an owner that keeps one of them from it
     * @param ownerYetToCome whether it does so for a task of equal priority, whose start would free the agent
     * @param mayDeadlock whether one of them is kept for nested tasks
     */
    public record Shortlist(
            List<AgentState> best,
            boolean overtakesEverywhere,
            List<AgentState> held,
            @Nullable String neededBy,
            boolean ownerYetToCome,
            boolean mayDeadlock) {
        /** Whether it may take an agent that is there. */
        public boolean hasAgent() {
            return !best.isEmpty() && !best.get(0).host().isCloud();
        }
    }
}
