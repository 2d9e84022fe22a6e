package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.Fields;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.input.LabelExpression;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The task options that one place sets: a step, an annotation, a job or a rule. Null means not set there. */
public record Options(
        @Nullable Integer priority,
        @Nullable Integer load,
        @Nullable Double estimate,
        @Nullable Boolean exclusive,
        @Nullable Placement placement,
        @Nullable Boolean preemptible,
        @Nullable Integer minAgents,
        @Nullable Integer maxAgents,
        @Nullable Integer maxBuilds,
        Amounts resources,
        @Nullable String prefer,
        @Nullable Double preferSeconds,
        @Nullable Double maxWaitSeconds) {
    public static final Key<Integer> PRIORITY = Priorities.key("priority");
    public static final Key<Integer> LOAD = Keys.count("load", 1);
    public static final Key<Double> ESTIMATE = Keys.seconds("estimate");
    public static final Key<Boolean> EXCLUSIVE = Keys.flag("exclusive");
    public static final Key<Placement> PLACEMENT = Keys.choice("placement", Placement.class);
    public static final Key<Boolean> PREEMPTIBLE = Keys.flag("preemptible");
    public static final Key<Integer> MIN_AGENTS = Keys.count("minAgents", 0);
    public static final Key<Integer> MAX_AGENTS = Keys.count("maxAgents", 1);
    public static final Key<Integer> MAX_BUILDS = Keys.count("maxBuilds", 1);
    public static final Key<Amounts> RESOURCES = Amounts.KEY;
    public static final Key<String> PREFER = LabelExpression.key("prefer");
    public static final Key<Double> PREFER_SECONDS = Keys.seconds("preferSeconds");
    public static final Key<Double> MAX_WAIT_SECONDS = Keys.positiveSeconds("maxWaitSeconds");

    public static final Options NONE =
            new Options(null, null, null, null, null, null, null, null, null, Amounts.NONE, null, null, null);

    public static Options parse(Map<String, ?> values) {
        return Fields.read(values, Options::read);
    }

    /** The options that are set, checked, each as its {@link Key#literal}. */
    public static Map<String, Object> literals(Map<?, ?> values) {
        return Fields.tidy(values, Options::read, literal -> literal);
    }

    /** Takes the option keys from a mapping that may have others too. */
    public static Options read(Fields fields) {
        Options options = new Options(
                fields.optional(PRIORITY),
                fields.optional(LOAD),
                fields.optional(ESTIMATE),
                fields.optional(EXCLUSIVE),
                fields.optional(PLACEMENT),
                fields.optional(PREEMPTIBLE),
                fields.optional(MIN_AGENTS),
                fields.optional(MAX_AGENTS),
                fields.optional(MAX_BUILDS),
                Amounts.read(fields),
                fields.optional(PREFER),
                fields.optional(PREFER_SECONDS),
                fields.optional(MAX_WAIT_SECONDS));
        if (options.minAgents != null && options.maxAgents != null && options.minAgents > options.maxAgents) {
            throw new InvalidInputException("minAgents must be at most maxAgents, which is " + options.maxAgents
                    + ", not " + options.minAgents);
        }
        return options.equals(NONE) ? NONE : options;
    }

    /**
     * These options, completed by those of a place further out. A cap from one place bounds a minimum from another, and each
     * resource counts as an option of its own.
     */
    public Options orElse(Options outer) {
        if (outer == NONE || this == NONE) {
            return this == NONE ? outer : this;
        }
        Integer least = first(minAgents, outer.minAgents);
        Integer most = first(maxAgents, outer.maxAgents);
        return new Options(
                first(priority, outer.priority),
                first(load, outer.load),
                first(estimate, outer.estimate),
                first(exclusive, outer.exclusive),
                first(placement, outer.placement),
                first(preemptible, outer.preemptible),
                least != null && most != null && least > most ? most : least,
                most,
                first(maxBuilds, outer.maxBuilds),
                resources.orElse(outer.resources),
                first(prefer, outer.prefer),
                first(preferSeconds, outer.preferSeconds),
                first(maxWaitSeconds, outer.maxWaitSeconds));
    }

    /** The options that are set, in the form that {@link #parse} reads. */
    public Map<String, Object> toMap() {
        Map<String, Object> values = new LinkedHashMap<>();
        put(values, PRIORITY, priority);
        put(values, LOAD, load);
        put(values, ESTIMATE, estimate);
        put(values, EXCLUSIVE, exclusive);
        put(values, PLACEMENT, placement);
        put(values, PREEMPTIBLE, preemptible);
        put(values, MIN_AGENTS, minAgents);
        put(values, MAX_AGENTS, maxAgents);
        put(values, MAX_BUILDS, maxBuilds);
        if (!resources.isEmpty()) {
            values.put(RESOURCES.name(), resources.toString());
        }
        put(values, PREFER, prefer);
        put(values, PREFER_SECONDS, preferSeconds);
        put(values, MAX_WAIT_SECONDS, maxWaitSeconds);
        return values;
    }

    private static <T> void put(Map<String, Object> values, Key<T> key, @Nullable T value) {
        if (value != null) {
            values.put(key.name(), value instanceof Enum<?> choice ? Keys.word(choice) : value);
        }
    }

    static <T> @Nullable T first(@Nullable T nearer, @Nullable T further) {
        return nearer == null ? further : nearer;
    }
}
