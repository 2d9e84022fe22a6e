package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskGroup;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A priority that a job gives itself lapses while another account's task starves on the same agents. */
public final class ClaimedPriorities {
    private static final double STARVES_AFTER_SECONDS = 3600;

    private final Snapshot snapshot;
    private final Map<String, List<String>> teamsByLabel = new HashMap<>();
    private @Nullable Map<String, BitSet> agentsByTeam;
    private @Nullable Boolean anyClaimed;

    ClaimedPriorities(Snapshot snapshot) {
        this.snapshot = snapshot;
    }

    /** The priority with which a task counts against one other that waits for the same. */
    public static int against(Task task, Task other, double now, Policy policy) {
        boolean lapsed =
                isClaimed(task) && !task.account().name().equals(other.account().name()) && starves(other, now, policy);
        return lapsed ? task.spec().grantedPriority() : task.spec().priority();
    }

    /** When this task's wait makes other teams' own priorities lapse; infinity if there are none. */
    double starvesAt(Task task) {
        if (anyClaimed == null) {
            anyClaimed = snapshot.waiting().groups().stream().anyMatch(group -> isClaimed(group.oldest()));
        }
        return anyClaimed ? task.submitted() + STARVES_AFTER_SECONDS : Double.POSITIVE_INFINITY;
    }

    boolean hasLapsed(Task task) {
        if (!isClaimed(task) || starving().isEmpty()) {
            return false;
        }
        List<String> teams = teamsByLabel.computeIfAbsent(task.label(), this::starvingOn);
        return teams.size() > 1
                || teams.size() == 1 && !teams.contains(task.account().name());
    }

    /** Two at most, since one of two is always another team. */
    private List<String> starvingOn(String label) {
        BitSet agents = new BitSet();
        snapshot.fleet().agentsOf(label).hostsAndClouds().forEach(host -> agents.set(host.index()));
        return starving().entrySet().stream()
                .filter(team -> team.getValue().intersects(agents))
                .limit(2)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** By team, the agents and clouds that its starving tasks wait for. */
    private Map<String, BitSet> starving() {
        if (agentsByTeam == null) {
            agentsByTeam = new HashMap<>();
            if (snapshot.waiting().groups().stream().anyMatch(this::starves)) {
                noteStarving(agentsByTeam);
            }
        }
        return agentsByTeam;
    }

    /** A task that is at a cap, or that no agent would take, waits for something else than a turn. */
    private void noteStarving(Map<String, BitSet> byTeam) {
        Farm beforePass = new Farm(snapshot, new Memory());
        Set<Kind> seen = new HashSet<>();
        for (TaskGroup group : beforePass.groups()) {
            Task task = group.oldest();
            Shape shape = starves(group) && beforePass.capOn(task) == null ? beforePass.shape(task) : null;
            if (shape != null && seen.add(new Kind(task.account().name(), shape))) {
                BitSet agents = byTeam.computeIfAbsent(task.account().name(), absent -> new BitSet());
                shape.agents().forEach(agent -> agents.set(agent.host().index()));
                // A cloud that has no room, or that Jenkins provisions, is not among those.
                beforePass.cloudAccess().suiting(task).forEach(cloud -> agents.set(cloud.index()));
            }
        }
    }

    private boolean starves(TaskGroup group) {
        return starves(group.oldest(), snapshot.now(), snapshot.policy());
    }

    private static boolean starves(Task task, double now, Policy policy) {
        return task.submitted() + STARVES_AFTER_SECONDS <= now + Task.TIME_TOLERANCE
                && task.spec().priority() <= policy.defaultPriority();
    }

    private static boolean isClaimed(Task task) {
        return task.spec().priority() < task.spec().grantedPriority();
    }

    private record Kind(String team, Shape shape) {}
}
