package io.jenkins.plugins.fairlane.engine.scenario;

import io.jenkins.plugins.fairlane.engine.input.Fields;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.input.LabelExpression;
import io.jenkins.plugins.fairlane.engine.input.Labels;
import io.jenkins.plugins.fairlane.engine.input.Timestamps;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Timetable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a scenario's records from parsed entries, one at a time, so that a large file need not be held twice. */
public final class ScenarioReader {
    private static final Key<ZoneId> TIME_ZONE = Keys.zone("timeZone");

    private static final Key<String> NAME = Keys.text("name");
    private static final Key<Integer> EXECUTORS = Keys.count("executors", 0);
    private static final Key<Boolean> ONE_SHOT = Keys.flag("oneShot");
    private static final Key<Double> SPEED = Keys.number("speed", 0.001, 1000);
    private static final Key<Double> FAILS_AFTER = Keys.seconds("failsAfter");
    private static final Key<Double> IDLE_CPUS = Keys.number("idleCpus", 0, 1_000_000);
    private static final Key<Double> AVERAGE_SECONDS = Keys.seconds("averageSeconds");
    private static final Key<Double> IDLE_SECONDS = Keys.seconds("idleSeconds");
    private static final Key<Double> OFFLINE = Keys.seconds("offline");

    private static final Key<Integer> MAX_AGENTS = Keys.count("maxAgents", 1);
    private static final Key<Double> START_SECONDS = Keys.seconds("startSeconds");

    private static final Key<String> ID = Keys.text("id");
    private static final Key<Double> DURATION = Keys.seconds("duration");
    private static final Key<Double> SUBMIT = Keys.seconds("submit");
    private static final Key<String> JOB = Keys.text("job");
    private static final Key<String> BLOCK = Keys.text("block");
    private static final Key<String> BUILD = Keys.text("build");
    private static final Key<String> LABEL = Keys.text("label");
    private static final Key<String> PARENT = Keys.text("parent");
    private static final Key<String> AFTER = Keys.text("after");
    private static final Key<Double> DELAY = Keys.seconds("delay");
    private static final Key<Double> TAIL = Keys.seconds("tail");
    private static final Key<Ending> OUTCOME = Keys.choice("outcome", Ending.class);

    /** Equal values are shared, since a million tasks have few jobs, labels and options between them. */
    private final Map<String, String> texts = new HashMap<>();

    private final Map<Options, Options> options = new HashMap<>();
    private final Set<String> validLabels = new HashSet<>();

    /** A whole scenario from a tree of maps, lists and scalars. */
    public static Scenario read(@Nullable Object document) {
        ScenarioReader reader = new ScenarioReader();
        return Fields.read(
                        document,
                        fields -> new Scenario(
                                reader.policy(fields.node("policy")),
                                fields.entries("agents", "agent", NAME.name(), ScenarioReader::agent),
                                fields.entries("clouds", "cloud", NAME.name(), ScenarioReader::cloud),
                                fields.entries("tasks", "task", ID.name(), reader::task),
                                start(fields)))
                .checked();
    }

    public Policy policy(@Nullable Object node) {
        try {
            return PolicyReader.read(node);
        } catch (InvalidInputException fault) {
            throw fault.in("policy");
        }
    }

    /** @param position in the list, from 1 */
    public ScenarioAgent agent(Object entry, int position) {
        return Fields.readEntry(entry, "agent", NAME.name(), position, ScenarioReader::agent);
    }

    /** @param position in the list, from 1 */
    public ScenarioTask task(Object entry, int position) {
        return Fields.readEntry(entry, "task", ID.name(), position, this::task);
    }

    private static ZonedDateTime start(Fields fields) {
        ZoneId zone = fields.get(TIME_ZONE, ZoneOffset.UTC);
        return fields.get(Timestamps.key("start", zone), Timetable.ANY_MONDAY.withZoneSameLocal(zone));
    }

    private static ScenarioAgent agent(Fields fields) {
        String name = fields.required(NAME, "");
        Set<String> labels = new LinkedHashSet<>(List.of(name));
        labels.addAll(fields.acceptingList(Labels.KEY, " ").get(Labels.KEY, Set.of()));
        return new ScenarioAgent(
                new Agent(
                        name,
                        labels,
                        fields.get(EXECUTORS, 1),
                        fields.optional(PolicyKeys.MAX_LOAD),
                        Amounts.read(fields),
                        fields.get(ONE_SHOT, false),
                        null),
                fields.get(SPEED, 1.0),
                fields.optional(FAILS_AFTER),
                fields.optional(IDLE_CPUS),
                fields.optional(AVERAGE_SECONDS),
                fields.get(IDLE_SECONDS, 0.0),
                fields.list(OFFLINE.name()).stream().map(ScenarioReader::outage).toList());
    }

    private static Cloud cloud(Fields fields) {
        String name = fields.required(NAME, "");
        Set<String> labels = fields.acceptingList(Labels.KEY, " ").get(Labels.KEY, Set.of());
        return new Cloud(name, labels, fields.get(MAX_AGENTS, Policy.UNLIMITED), fields.get(START_SECONDS, 0.0), false);
    }

    private static ScenarioAgent.Outage outage(@Nullable Object node) {
        if (node instanceof List<?> pair && pair.size() == 2) {
            Double from = OFFLINE.parse(pair.get(0));
            Double until = OFFLINE.parse(pair.get(1));
            if (from != null && until != null && from < until) {
                return new ScenarioAgent.Outage(from, until);
            }
        }
        throw new InvalidInputException(
                "offline must be a list of [from, until] pairs with from before until, such as [[100, 200]]");
    }

    private ScenarioTask task(Fields fields) {
        String id = fields.required(ID, "");
        return new ScenarioTask(
                id,
                fields.required(DURATION, 0.0),
                fields.get(SUBMIT, 0.0),
                shared(fields.optional(JOB), id),
                shared(fields.optional(BLOCK), ""),
                shared(fields.optional(BUILD), id),
                label(shared(fields.optional(LABEL), "")),
                fields.optional(PARENT),
                oneOrMany(fields, AFTER),
                fields.get(DELAY, 0.0),
                options.computeIfAbsent(Options.read(fields), first -> first),
                Set.copyOf(oneOrMany(fields, PolicyKeys.CAUSE)),
                Outcome.valueOf(fields.get(OUTCOME, Ending.DONE).name()),
                fields.get(TAIL, 0.0));
    }

    private String label(String label) {
        if (!validLabels.contains(label)) {
            LabelExpression.parse(label);
            validLabels.add(label);
        }
        return label;
    }

    private String shared(@Nullable String text, String fallback) {
        return text == null ? fallback : texts.computeIfAbsent(text, first -> first);
    }

    private static <T> List<T> oneOrMany(Fields fields, Key<T> key) {
        Object node = fields.node(key.name());
        if (node == null) {
            return List.of();
        }
        Stream<?> items = node instanceof Collection<?> many ? many.stream() : Stream.of(node);
        return items.map(key::parse).filter(Objects::nonNull).toList();
    }

    /** The outcomes that a task can bring with it. */
    private enum Ending {
        DONE,
        FAILED,
        ABORTED
    }
}
