package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A priority that a job gives itself lapses while another team's task starves on the same agents. */
final class ClaimedPriorities {
    static final double STARVES_AFTER_SECONDS = 3600;

    private final Snapshot snapshot;
    private final Map<String, List<String>> teamsByLabel = new HashMap<>();
    private @Nullable Map<String, BitSet> agentsByTeam;
    private @Nullable Farm beforePass;

    ClaimedPriorities(Snapshot snapshot) {
        this.snapshot = snapshot;
    }

    static boolean isClaimed(Task task) {
        return task.spec().priority() < task.spec().grantedPriority();
    }

    boolean hasLapsed(Task task) {
        if (!isClaimed(task) || starving().isEmpty()) {
            return false;
        }
        List<String> teams = teamsByLabel.computeIfAbsent(task.label(), this::starvingOn);
        return teams.size() > 1
                || teams.size() == 1 && !teams.contains(task.team().name());
    }

    /** Two at most, since one of two is always another team. */
    private List<String> starvingOn(String label) {
        BitSet agents = new BitSet();
        hostsOf(label).forEach(host -> agents.set(host.index()));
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
            Set<Kind> seen = new HashSet<>();
            for (Task task : snapshot.waiting()) {
                if (task.submitted() + STARVES_AFTER_SECONDS > snapshot.now() + Task.TIME_TOLERANCE) {
                    break;
                }
                if (task.spec().priority() <= snapshot.policy().defaultPriority()) {
                    note(task, agentsByTeam, seen);
                }
            }
        }
        return agentsByTeam;
    }

    /** A task that is at a cap, or that no agent would take, waits for something else than a turn. */
    private void note(Task task, Map<String, BitSet> byTeam, Set<Kind> seen) {
        if (beforePass == null) {
            beforePass = new Farm(snapshot, new Memory());
        }
        Shape shape = beforePass.shape(task);
        if (beforePass.capOn(task) == null && seen.add(new Kind(task.team().name(), shape))) {
            BitSet agents = byTeam.computeIfAbsent(task.team().name(), absent -> new BitSet());
            shape.agents().forEach(agent -> agents.set(agent.host().index()));
            // A cloud that has no room, or that Jenkins provisions, is not among those.
            beforePass.cloudAccess().suiting(task).forEach(cloud -> agents.set(cloud.index()));
        }
    }

    private Stream<Host> hostsOf(String label) {
        LabelAgents agents = snapshot.fleet().agentsOf(label);
        return Stream.concat(agents.hosts().stream(), agents.clouds().stream());
    }

    private record Kind(String team, Shape shape) {}
}
