package io.jenkins.plugins.fairlane.engine.scenario;

import io.jenkins.plugins.fairlane.engine.input.Fields;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.input.Labels;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one of a scenario's agents. */
final class AgentReader {
    static final Key<String> NAME = Keys.text("name");

    private static final Key<Integer> EXECUTORS = Keys.count("executors", 0);
    private static final Key<Boolean> ONE_SHOT = Keys.flag("oneShot");
    private static final Key<Double> SPEED = Keys.number("speed", 0.001, 1000);
    private static final Key<Double> FAILS_AFTER = Keys.seconds("failsAfter");
    private static final Key<Double> IDLE_CPUS = Keys.number("idleCpus", 0, 1_000_000);
    private static final Key<Double> AVERAGE_SECONDS = Keys.seconds("averageSeconds");
    private static final Key<Double> IDLE_SECONDS = Keys.seconds("idleSeconds");
    private static final Key<Double> OFFLINE = Keys.seconds("offline");
    private static final Key<Double> AT = Keys.seconds("at");

    private ScenarioAgent.Change latest;

    private AgentReader(Agent first) {
        latest = new ScenarioAgent.Change(0, first);
    }

    static ScenarioAgent read(Fields fields) {
        String name = fields.required(NAME, "");
        Agent agent = setUp(fields, new Agent(name, Set.of(name), 1, null, fields.get(ONE_SHOT, false)));
        return new ScenarioAgent(
                agent,
                fields.get(SPEED, 1.0),
                fields.optional(FAILS_AFTER),
                fields.optional(IDLE_CPUS),
                fields.optional(AVERAGE_SECONDS),
                fields.get(IDLE_SECONDS, 0.0),
                fields.list(OFFLINE.name()).stream().map(AgentReader::outage).toList(),
                fields.entries("change", AT, new AgentReader(agent)::change));
    }

    private ScenarioAgent.Change change(Fields fields) {
        double at = fields.required(AT, latest.at());
        if (at < latest.at()) {
            throw new InvalidInputException(AT, "changes must be in the order of time");
        }
        latest = new ScenarioAgent.Change(at, setUp(fields, latest.agent()));
        return latest;
    }

    /** A key that is left out keeps its value, and a blank one loses it. */
    private static Agent setUp(Fields fields, Agent before) {
        Set<String> labels = new LinkedHashSet<>(fields.has(Labels.KEY) ? Set.of(before.name()) : before.labels());
        labels.addAll(fields.get(Labels.KEY, Set.of()));
        int executors = fields.get(EXECUTORS, before.executors());
        Integer keptLoad = fields.has(PolicyKeys.MAX_LOAD) ? null : before.maxLoad();
        Integer maxLoad = fields.optional(PolicyKeys.MAX_LOAD);
        Amounts kept = fields.has(Amounts.KEY) ? Amounts.NONE : before.resources();
        return new Agent(
                before.name(),
                labels,
                executors,
                maxLoad == null ? keptLoad : maxLoad,
                fields.get(Amounts.KEY, Amounts.NONE).orElse(kept),
                before.oneShot(),
                null);
    }

    private static ScenarioAgent.Outage outage(@Nullable Object node) {
        if (node instanceof List<?> pair && pair.size() == 2) {
            Double from = OFFLINE.parse(pair.get(0));
            Double until = OFFLINE.parse(pair.get(1));
            if (from != null && until != null && from < until) {
                return new ScenarioAgent.Outage(from, until);
            }
        }
        throw OFFLINE.refusal(" must be a list of [from, until] pairs with from before until, such as [[100, 200]]");
    }
}
