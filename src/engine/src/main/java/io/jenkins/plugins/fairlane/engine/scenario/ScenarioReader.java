package io.jenkins.plugins.fairlane.engine.scenario;

import io.jenkins.plugins.fairlane.engine.input.Fields;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.input.LabelExpression;
import io.jenkins.plugins.fairlane.engine.input.Labels;
import io.jenkins.plugins.fairlane.engine.input.Table;
import io.jenkins.plugins.fairlane.engine.input.Timestamps;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.BuildFacts;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Machine;
import io.jenkins.plugins.fairlane.engine.snapshot.Timetable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a scenario's records from parsed entries, one at a time, so that a large file need not be held twice. */
public final class ScenarioReader {
    private static final Key<ZoneId> TIME_ZONE = Keys.zone("timeZone");

    private static final Key<String> NAME = Keys.text("name");
    private static final Key<String> JOBS = Keys.text("jobs");
    private static final Key<String> NOTES = Keys.text("notes");
    private static final Key<String> INCOMPLETE = Keys.text("incomplete");
    private static final Key<String> ORDER = Keys.text("order");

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
    private static final Key<String> REVISION = Keys.text("revision");
    private static final Key<String> AFTER = Keys.text("after");
    private static final Key<Double> DELAY = Keys.seconds("delay");
    private static final Key<Double> TAIL = Keys.seconds("tail");
    private static final Key<Ending> OUTCOME = Keys.choice("outcome", Ending.class);
    private static final Key<Double> PAUSED = Keys.seconds("paused");
    private static final Key<Double> USED_CPUS = Keys.number("usedCpus", 0, 1_000_000);
    private static final Key<Integer> USED_MEMORY_MB = Keys.count("usedMemoryMb", 0);
    private static final Key<Double> BLOCKED = Keys.seconds("blocked");
    private static final Key<Double> CANCEL_AFTER = Keys.seconds("cancelAfter");
    private static final Key<Boolean> KILLED = Keys.flag("killed");
    private static final Key<Double> BUILD_AGE = Keys.seconds("buildAge");
    private static final Key<Boolean> BUILD_GOES_ON = Keys.flag("buildGoesOn");
    private static final Key<Boolean> BUILD_UNFINISHED = Keys.flag("buildUnfinished");
    private static final Key<String> AGENT = Keys.text("agent");
    private static final Key<Double> START = Keys.seconds("start");
    private static final Key<Double> END = Keys.seconds("end");

    private static final Table LIMITS = new Table("limit", Options.RESOURCES, Options.MAX_BUILDS);

    /** Equal values are shared, since a million tasks have few jobs, labels and options between them. */
    private final Map<String, String> texts = new HashMap<>();

    private final Map<Options, Options> options = new HashMap<>();
    private final Map<BuildFacts, BuildFacts> facts = new HashMap<>();
    private final Map<String, String> labels = new HashMap<>();

    /** A whole scenario from a tree of maps, lists and scalars. */
    public static Scenario read(@Nullable Object document) {
        return Fields.read(document, new ScenarioReader()::scenario).checked();
    }

    /** @param position in the list, from 1 */
    public ScenarioAgent agent(Object entry, int position) {
        return Fields.readEntry(entry, "agent", NAME, position, AgentReader::read);
    }

    /** @param position in the list, from 1 */
    public ScenarioTask task(Object entry, int position) {
        return Fields.readEntry(entry, "task", ID, position, this::task);
    }

    private Scenario scenario(Fields fields) {
        Policy policy = policy(fields, "policy");
        Map<String, Set<String>> views = views(fields);
        return new Scenario(
                policy.withViews(views),
                fields.entries("agent", NAME, AgentReader::read),
                fields.entries("cloud", NAME, ScenarioReader::cloud),
                fields.entries("task", ID, this::task),
                start(fields),
                oneOrMany(fields, NOTES),
                oneOrMany(fields, INCOMPLETE),
                otherPlugins(fields.node("otherPlugins")).changed(other -> other.withViews(views)));
    }

    private static OtherPlugins otherPlugins(@Nullable Object node) {
        try {
            return Fields.read(node, fields -> {
                boolean ordered = fields.has(ORDER);
                Policy order = policy(fields, ORDER.name());
                return new OtherPlugins(ordered ? order : null, policy(fields, "limits"));
            });
        } catch (InvalidInputException fault) {
            throw fault.in("otherPlugins");
        }
    }

    private static Policy policy(Fields fields, String key) {
        try {
            return PolicyReader.read(fields.node(key));
        } catch (InvalidInputException fault) {
            throw fault.in(key);
        }
    }

    private static ZonedDateTime start(Fields fields) {
        ZoneId zone = fields.get(TIME_ZONE, ZoneOffset.UTC);
        return fields.get(Timestamps.key("start", zone), Timetable.ANY_MONDAY.withZoneSameLocal(zone));
    }

    private static Map<String, Set<String>> views(Fields fields) {
        return fields.entries("view", NAME, view -> Map.entry(view.required(NAME, ""), oneOrMany(view, JOBS))).stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey,
                        Collectors.flatMapping(view -> view.getValue().stream(), Collectors.toSet())));
    }

    private static Cloud cloud(Fields fields) {
        String name = fields.required(NAME, "");
        Set<String> labels = fields.get(Labels.KEY, Set.of());
        int maxAgents = fields.get(MAX_AGENTS, Policy.UNLIMITED);
        return new Cloud(name, labels, maxAgents, fields.get(START_SECONDS, 0.0), false, false);
    }

    private ScenarioTask task(Fields fields) {
        String id = fields.required(ID, "");
        double duration = fields.required(DURATION, 0.0);
        return new ScenarioTask(
                id,
                duration,
                fields.get(SUBMIT, 0.0),
                shared(fields.optional(JOB), id),
                shared(fields.optional(BLOCK), ""),
                shared(fields.optional(BUILD), id),
                labels.computeIfAbsent(fields.get(LABEL, ""), ScenarioReader::validLabel),
                fields.optional(PARENT),
                oneOrMany(fields, AFTER),
                fields.get(DELAY, 0.0),
                options.computeIfAbsent(Options.read(fields), first -> first),
                facts.computeIfAbsent(facts(fields), first -> first),
                Outcome.valueOf(fields.get(OUTCOME, Ending.DONE).name()),
                fields.get(TAIL, 0.0),
                Math.min(duration, fields.get(PAUSED, 0.0)),
                Size.of(fields.get(USED_CPUS, 0.0), fields.get(USED_MEMORY_MB, 0)),
                queueing(fields),
                recorded(fields.node("recorded")));
    }

    private ScenarioTask.Queueing queueing(Fields fields) {
        Object limits = fields.node("limits");
        ScenarioTask.Queueing own = new ScenarioTask.Queueing(
                fields.get(BLOCKED, 0.0),
                fields.get(CANCEL_AFTER, Double.POSITIVE_INFINITY),
                limits == null
                        ? Options.NONE
                        : options.computeIfAbsent(new Options(Fields.read(limits, LIMITS::read)), first -> first));
        return own.equals(ScenarioTask.Queueing.PLAIN) ? ScenarioTask.Queueing.PLAIN : own;
    }

    private static BuildFacts facts(Fields fields) {
        Map<String, String> values = parameters(fields.node("parameters"));
        return new BuildFacts(
                Set.copyOf(oneOrMany(fields, PolicyKeys.CAUSE)),
                fields.optional(PolicyKeys.BRANCH),
                values == null ? Map.of() : BuildFacts.priorities(values),
                values,
                fields.optional(REVISION));
    }

    private static @Nullable Map<String, String> parameters(@Nullable Object node) {
        if (node == null) {
            return null;
        }
        if (!(node instanceof Map<?, ?> given)) {
            throw new InvalidInputException("parameters must be names with values, such as {PRIORITY: 2}");
        }
        Map<String, String> values = new TreeMap<>();
        given.forEach((name, value) -> values.put(String.valueOf(name), Objects.toString(value, "")));
        return values;
    }

    private ScenarioTask.@Nullable Recorded recorded(@Nullable Object node) {
        if (node == null) {
            return null;
        }
        ScenarioTask.Recorded run = Fields.read(
                node,
                fields -> new ScenarioTask.Recorded(
                        texts.computeIfAbsent(fields.optional(AGENT), first -> first),
                        fields.optional(SUBMIT),
                        fields.optional(START),
                        fields.required(END, 0.0),
                        fields.get(KILLED, false),
                        fields.get(BUILD_AGE, 0.0),
                        fields.get(BUILD_GOES_ON, false),
                        fields.get(BUILD_UNFINISHED, false)));
        if (run.start() == null && (run.agent() != null || run.submit() == null)) {
            throw new InvalidInputException("recorded must have a start, or else a submit and no agent");
        }
        double waitedUntil = Objects.requireNonNullElse(run.start(), run.end());
        if (run.end() < waitedUntil || waitedUntil < Objects.requireNonNullElse(run.submit(), 0.0)) {
            throw new InvalidInputException("recorded must have submit, start and end in that order of time");
        }
        return run;
    }

    private static String validLabel(String label) {
        LabelExpression.parse(label);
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
        KILLED,
        ABORTED
    }

    /** Reads one of a scenario's agents. */
    private static final class AgentReader {

        private static final Key<Integer> EXECUTORS = Keys.count("executors", 0);
        private static final Key<Boolean> ONE_SHOT = Keys.flag("oneShot");
        private static final Key<String> MACHINE = Keys.text("machine");
        private static final Key<Double> SPEED = Keys.number("speed", 0.001, 1000);
        private static final Key<Double> OVERCOMMIT = Keys.number("overcommit", 1, 1_000_000);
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
                    fields.get(OVERCOMMIT, 1.0),
                    fields.optional(FAILS_AFTER),
                    fields.optional(IDLE_CPUS),
                    fields.optional(AVERAGE_SECONDS),
                    fields.get(IDLE_SECONDS, 0.0),
                    fields.list(OFFLINE.name()).stream()
                            .map(AgentReader::outage)
                            .toList(),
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
            Machine former = before.machine();
            Size had = former == null ? before.size() : former.size();
            Size size = Size.of(
                    fields.get(Size.CPUS, fields.has(Size.CPUS) ? 0 : had.cpus()),
                    fields.get(Size.MEMORY_MB, fields.has(Size.MEMORY_MB) ? 0 : had.memoryMb()));
            String machine = fields.has(MACHINE) || former == null ? fields.optional(MACHINE) : former.id();
            return new Agent(
                    before.name(),
                    labels,
                    executors,
                    maxLoad == null ? keptLoad : maxLoad,
                    fields.get(Amounts.KEY, Amounts.NONE).orElse(kept),
                    before.oneShot(),
                    null,
                    machine == null ? size : Size.NONE,
                    machine == null ? null : new Machine(machine, size));
        }

        private static ScenarioAgent.Outage outage(@Nullable Object node) {
            if (node instanceof List<?> pair && pair.size() == 2) {
                Double from = OFFLINE.parse(pair.get(0));
                Double until = OFFLINE.parse(pair.get(1));
                if (from != null && until != null && from < until) {
                    return new ScenarioAgent.Outage(from, until);
                }
            }
            throw OFFLINE.refusal(
                    " must be a list of [from, until] pairs with from before until, such as [[100, 200]]");
        }
    }
}
