package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.Fields;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.input.LabelExpression;
import io.jenkins.plugins.fairlane.engine.input.Table;
import io.jenkins.plugins.fairlane.engine.input.Values;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The task options that one place sets: a step, an annotation, a job or a rule. */
public record Options(Values values) {
    public static final Key<Integer> PRIORITY = Priorities.key("priority");
    public static final Key<Integer> LOAD = Keys.count("load", 1);
    public static final Key<Double> ESTIMATE = Keys.seconds("estimate").titled("Estimate in seconds");
    public static final Key<Boolean> EXCLUSIVE = Keys.flag("exclusive").byDefault(false);
    public static final Key<Placement> PLACEMENT = Keys.choice("placement", Placement.class);
    public static final Key<Boolean> PREEMPTIBLE = Keys.flag("preemptible").byDefault(false);
    public static final Key<Integer> MIN_AGENTS = Keys.count("minAgents", 0).byDefault(1);
    public static final Key<Integer> MAX_AGENTS = Keys.limit("maxAgents", 1);
    public static final Key<Integer> MAX_BUILDS = Keys.limit("maxBuilds", 1);
    public static final Key<Amounts> RESOURCES = Amounts.KEY;
    public static final Key<String> PREFER = LabelExpression.key("prefer").titled("Preferred agents");
    public static final Key<Double> PREFER_SECONDS = Keys.seconds("preferSeconds")
            .titled("Seconds to wait for a preferred agent")
            .byDefault(0.0);
    public static final Key<Double> MAX_WAIT_SECONDS =
            Keys.positiveSeconds("maxWaitSeconds").titled("Maximum wait in seconds");

    public static final Key<Double> CPUS = Size.CPUS;
    public static final Key<Integer> MEMORY_MB = Size.MEMORY_MB;

    /** A form names no option's default, since a place further out may set it. */
    public static final Table TABLE = new Table(
            "option",
            Stream.of(
                            PRIORITY,
                            LOAD,
                            CPUS,
                            MEMORY_MB,
                            ESTIMATE,
                            EXCLUSIVE,
                            PLACEMENT,
                            PREEMPTIBLE,
                            MIN_AGENTS,
                            MAX_AGENTS,
                            MAX_BUILDS,
                            RESOURCES,
                            PREFER,
                            PREFER_SECONDS,
                            MAX_WAIT_SECONDS)
                    .map(key -> key.whileUnset(""))
                    .toArray(Key<?>[]::new));

    public static final Options NONE = new Options(new Values(Map.of()));

    public static Options parse(Map<?, ?> values) {
        return Fields.read(values, Options::read);
    }

    /** Leaves out each stored option that this version cannot use, such as a newer version's. */
    public static Options parseStored(Map<String, ?> values, Consumer<InvalidInputException> unusable) {
        Options options = NONE;
        for (Map.Entry<String, ?> option : values.entrySet()) {
            try {
                options = options.orElse(parse(Map.ofEntries(option)));
            } catch (InvalidInputException fault) {
                unusable.accept(fault);
            }
        }
        return options;
    }

    /** Takes the option keys from a mapping that may have others too. */
    public static Options read(Fields fields) {
        return of(TABLE.read(fields));
    }

    static Options of(Values values) {
        int least = values.get(MIN_AGENTS);
        int most = values.get(MAX_AGENTS);
        if (least > most) {
            throw MIN_AGENTS.refusal(" must be at most ", MAX_AGENTS, ", which is " + most + ", not " + least);
        }
        return values.byName().isEmpty() ? NONE : new Options(values);
    }

    public @Nullable Integer priority() {
        return values.find(PRIORITY);
    }

    public Amounts resources() {
        return values.get(RESOURCES);
    }

    /**
     * These options, completed by those of a place further out. A cap from one place bounds a minimum from another, and each
     * resource counts as an option of its own.
     */
    public Options orElse(Options outer) {
        if (outer == NONE || this == NONE) {
            return this == NONE ? outer : this;
        }
        Values all = values.orElse(outer.values);
        if (all.get(MIN_AGENTS) > all.get(MAX_AGENTS)) {
            all = all.with(MIN_AGENTS, all.get(MAX_AGENTS));
        }
        return new Options(
                resources().isEmpty() ? all : all.with(RESOURCES, resources().orElse(outer.resources())));
    }

    /**
     * These options of binding rules, completed by an author's. A limit by which the author keeps builds from harming each
     * other is never lifted: a lower cap, or more of a resource.
     */
    Options over(Options asked) {
        if (this == NONE || asked == NONE) {
            return orElse(asked);
        }
        Values bound = values;
        for (Key<Integer> cap : List.of(MAX_AGENTS, MAX_BUILDS)) {
            bound = asked.values.get(cap) < values.get(cap) ? bound.with(cap, null) : bound;
        }
        Amounts more = asked.resources().minus(resources());
        return new Options(
                        more.isEmpty()
                                ? bound
                                : bound.with(
                                        RESOURCES,
                                        asked.resources()
                                                .only(more.names()::contains)
                                                .orElse(resources())))
                .orElse(asked);
    }

    /** The options that are set, in the form that {@link #parse} reads. */
    public Map<String, Object> toMap() {
        return TABLE.each(key -> {
            Object value = values.find(key);
            return value instanceof Enum<?> || value instanceof Amounts ? key.literal(value) : value;
        });
    }
}
