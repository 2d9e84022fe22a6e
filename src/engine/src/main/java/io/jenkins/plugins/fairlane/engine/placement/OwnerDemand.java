package io.jenkins.plugins.fairlane.engine.placement;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An agent is not lent while a waiting task of its owner, of equal or better priority, fits it. */
final class OwnerDemand {
    private final Farm farm;
    private @Nullable Map<String, List<Claim>> claimsByOwner;
    private final Set<String> placed = new HashSet<>();
    /** Per agent, how many of its owner's tasks are known not to want it. Nothing fits again within a pass. */
    private final int[] ruledOut;

    private final int[] confirmedAsOfChanges;

    OwnerDemand(Farm farm) {
        this.farm = farm;
        this.ruledOut = new int[farm.agents().size()];
        this.confirmedAsOfChanges = new int[ruledOut.length];
        Arrays.fill(confirmedAsOfChanges, -1);
    }

    boolean keepsFrom(Task borrower, AgentState agent) {
        return lead(borrower, agent) >= 0;
    }

    /** By how many priorities the owner's best claim on the agent is ahead of the task; negative if it has none. */
    int lead(Task borrower, AgentState agent) {
        String owner = agent.host().pool().owner();
        if (owner == null || agent.host().ownedBy(borrower.team())) {
            return -1;
        }
        List<Claim> claims = claimsOf(owner);
        int priority = priority(borrower);
        int index = agent.host().index();
        for (; ruledOut[index] < claims.size(); ruledOut[index]++) {
            Claim claim = claims.get(ruledOut[index]);
            if (claim.priority() > priority) {
                break;
            }
            if (confirmedAsOfChanges[index] == farm.changes() || holds(claim, agent)) {
                confirmedAsOfChanges[index] = farm.changes();
                return priority - claim.priority();
            }
        }
        return -1;
    }

    void placed(Task task) {
        placed.add(task.id());
    }

    private boolean holds(Claim claim, AgentState agent) {
        Task task = claim.task();
        return claim.shape().fits(task, agent) && !placed.contains(task.id()) && farm.capOn(task) == null;
    }

    /** Best priority first. */
    private List<Claim> claimsOf(String owner) {
        if (claimsByOwner == null) {
            claimsByOwner = new HashMap<>();
            for (Pool pool : farm.policy().pools()) {
                if (pool.owner() != null) {
                    claimsByOwner.put(pool.owner(), new ArrayList<>());
                }
            }
            for (Task task : farm.snapshot().waiting()) {
                List<Claim> claims = claimsByOwner.get(task.team().name());
                if (claims != null) {
                    claims.add(new Claim(task, farm.shape(task), priority(task)));
                }
            }
            claimsByOwner.values().forEach(claims -> claims.sort(Comparator.comparingInt(Claim::priority)));
        }
        return claimsByOwner.getOrDefault(owner, List.of());
    }

    private int priority(Task task) {
        return task.priorityAt(farm.now(), farm.policy());
    }

    private record Claim(Task task, Shape shape, int priority) {}
}
