package io.jenkins.plugins.fairlane.report.record;

import static io.jenkins.plugins.fairlane.report.record.Reconstruction.millis;
import static io.jenkins.plugins.fairlane.report.record.Reconstruction.putUnlessEmpty;

import io.jenkins.plugins.fairlane.engine.input.Labels;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.DeclaredResources;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.Machine;
import io.jenkins.plugins.fairlane.report.record.Reconstruction.Recording;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record's agents, each as it was set up at every time, and offline whenever it was offline or did not exist yet. */
final class RecordedAgents {
    /** Stands in for Jenkins' "only build jobs with label expressions matching this node". */
    private static final String ONLY_BY_LABEL = "only-by-label";

    static final String ALL_BUT_ONLY_BY_LABEL = "!" + ONLY_BY_LABEL;

    private final Map<String, List<RecordedAgent>> byName;
    private final Set<String> existing;
    private final DeclaredResources declared;
    private final double recordedFrom;
    /** The label of a task that names none. */
    final String anyAgent;

    RecordedAgents(Recording recording, DeclaredResources declared) {
        this.existing = recording.existing();
        this.declared = declared;
        byName = recording.agents().stream()
                .collect(Collectors.groupingBy(
                        RecordedAgent::name, TreeMap::new, Collectors.toCollection(ArrayList::new)));
        byName.values().forEach(RecordedAgents::fillInMachines);
        recordedFrom =
                recording.agents().isEmpty() ? 0 : recording.agents().get(0).time();
        anyAgent = recording.agents().stream().anyMatch(RecordedAgent::onlyByLabel) ? ALL_BUT_ONLY_BY_LABEL : "";
    }

    boolean ran(RecordedRun run) {
        return byName.containsKey(run.agent());
    }

    /** Null unless its agent has a size. */
    @Nullable
    Machine machineOf(RecordedRun run) {
        List<RecordedAgent> states = byName.get(run.agent());
        return states == null ? null : stateAt(states, run.started()).runsOn();
    }

    boolean isBeforeTheRecord(RecordedRun run) {
        return run.ended() < recordedFrom;
    }

    /** @param origin the scenario's time 0 */
    List<Map<String, Object>> entries(Collection<RecordedRun> runs, Speeds speeds, RecordedUse use, double origin) {
        Map<String, List<RecordedRun>> byAgent = runs.stream().collect(Collectors.groupingBy(RecordedRun::agent));
        double end = runs.stream().mapToDouble(RecordedRun::ended).max().orElse(origin);
        List<Map<String, Object>> entries = new ArrayList<>();
        byName.forEach((name, states) -> {
            List<RecordedRun> own = byAgent.getOrDefault(name, List.of());
            List<double[]> outages = outages(states, own, origin);
            double deleted = existing.contains(name) ? Double.POSITIVE_INFINITY : deletion(states, own, outages);
            if (deleted > origin || !own.isEmpty()) {
                Map<String, Object> entry = new LinkedHashMap<>(Map.of("name", name));
                putSetUps(entry, states, origin, deleted);
                entry.put("speed", speeds.of(name));
                double overcommit = states.stream()
                        .map(RecordedAgent::runsOn)
                        .filter(Objects::nonNull)
                        .mapToDouble(machine -> use.overcommit(machine.size()))
                        .max()
                        .orElse(1);
                putUnlessEmpty(entry, "overcommit", overcommit > 1 ? overcommit : null);
                List<List<Double>> offline = outages.stream()
                        .filter(outage -> outage[0] < deleted)
                        .map(outage -> List.of(
                                millis(outage[0] - origin),
                                millis((Double.isFinite(outage[1]) ? outage[1] : end) - origin)))
                        .filter(pair -> pair.get(0) < pair.get(1))
                        .toList();
                putUnlessEmpty(entry, "offline", offline);
                entries.add(entry);
            }
        });
        return entries;
    }

    /** A deleted agent is one without executors, so that it never comes back. */
    private void putSetUps(Map<String, Object> entry, List<RecordedAgent> states, double origin, double deleted) {
        Map<String, Object> current = setUp(stateAt(states, origin));
        current.forEach((key, value) -> putUnlessEmpty(entry, key, value));
        List<Map<String, Object>> changes = new ArrayList<>();
        for (RecordedAgent state : states) {
            Map<String, Object> next = setUp(state);
            if (state.time() > origin && state.time() < deleted && !next.equals(current)) {
                Map<String, Object> change = new LinkedHashMap<>(Map.of("at", millis(state.time() - origin)));
                change.putAll(next);
                change.entrySet().removeAll(current.entrySet());
                changes.add(change);
                current = next;
            }
        }
        if (Double.isFinite(deleted)) {
            changes.add(new TreeMap<>(Map.of("at", millis(deleted - origin), "executors", 0)));
        }
        putUnlessEmpty(entry, "changes", changes);
    }

    private Map<String, Object> setUp(RecordedAgent state) {
        Map<String, Object> values = new LinkedHashMap<>();
        Stream<String> marker = state.onlyByLabel() ? Stream.of(ONLY_BY_LABEL) : Stream.empty();
        values.put("labels", Labels.join(Stream.concat(state.labels().stream(), marker)));
        values.put("executors", state.executors());
        values.put("maxLoad", Objects.<Object>requireNonNullElse(state.maxLoad(), ""));
        values.put(Amounts.KEY.name(), Reconstruction.resources(state.resources(), declared));
        Machine machine = state.runsOn();
        Size size = machine == null ? Size.NONE : machine.size();
        values.put("machine", machine == null || state.size() != null ? "" : machine.id());
        values.put(Size.CPUS.name(), size.cpus() > 0 ? size.cpus() : "");
        values.put(Size.MEMORY_MB.name(), size.memoryMb() > 0 ? size.memoryMb() : "");
        return values;
    }

    /** The first stands for the time before it too. */
    private static RecordedAgent stateAt(List<RecordedAgent> states, double time) {
        int at = states.size() - 1;
        while (at > 0 && states.get(at).time() > time) {
            at--;
        }
        return states.get(at);
    }

    private static void fillInMachines(List<RecordedAgent> states) {
        Machine known = states.stream()
                .map(RecordedAgent::machine)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        for (int at = 0; at < states.size(); at++) {
            states.set(at, states.get(at).orMeasured(known));
            known = states.get(at).machine();
        }
    }

    /** When it went offline for good, else when it was last heard of. */
    private static double deletion(List<RecordedAgent> states, List<RecordedRun> own, List<double[]> outages) {
        RecordedAgent last = states.get(states.size() - 1);
        double heardOf = own.stream().mapToDouble(RecordedRun::ended).reduce(last.time(), Math::max);
        return last.online() ? heardOf : outages.get(outages.size() - 1)[0];
    }

    /** Jenkins lets running tasks end on an agent that is marked offline, where a scenario would lose them. */
    private List<double[]> outages(List<RecordedAgent> states, List<RecordedRun> own, double origin) {
        RecordedAgent first = states.get(0);
        boolean ranBefore = own.stream().anyMatch(run -> run.started() < first.time());
        List<double[]> outages = new ArrayList<>();
        // Tasks from before the record had the agents that it begins with.
        Double from = ranBefore || first.online() && first.time() == recordedFrom ? null : origin;
        for (RecordedAgent state : states) {
            if (!state.online() && from == null) {
                from = own.stream()
                        .filter(run -> run.started() <= state.time())
                        .mapToDouble(RecordedRun::ended)
                        .reduce(state.time(), Math::max);
            } else if (state.online() && from != null) {
                outages.add(new double[] {from, state.time()});
                from = null;
            }
        }
        if (from != null) {
            outages.add(new double[] {from, Double.POSITIVE_INFINITY});
        }
        return outages;
    }
}
