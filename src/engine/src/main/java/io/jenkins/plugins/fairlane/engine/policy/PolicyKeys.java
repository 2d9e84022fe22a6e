package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.input.LabelExpression;
import io.jenkins.plugins.fairlane.engine.input.Labels;
import io.jenkins.plugins.fairlane.engine.input.Table;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The policy's keys, and the tables from which it is read, stored, shown in forms and described to JCasC. */
public final class PolicyKeys {
    public static final Key<Mode> MODE = Keys.choice("mode", Mode.class).byDefault(Mode.ENFORCE);
    public static final Key<Integer> DEFAULT_PRIORITY =
            Priorities.key("defaultPriority").byDefault(3);
    public static final Key<Integer> BEST_PRIORITY =
            Priorities.key("bestPriority").whileUnset("no bound");
    public static final Key<Boolean> FAIR_SHARE = Keys.flag("fairShare").byDefault(true);
    public static final Key<BuildOrder> BUILD_ORDER =
            Keys.choice("buildOrder", BuildOrder.class).whileUnset("shortest, or fair with backfill none or flexprio");
    public static final Key<Double> AGING_SECONDS =
            Keys.seconds("agingSeconds").titled("Aging in seconds").byDefault(0.0);
    public static final Key<BackfillMethod> BACKFILL =
            Keys.choice("backfill", BackfillMethod.class).byDefault(BackfillMethod.RESERVE);
    public static final Key<UpperBound> UPPER_BOUND = new Key<>(
                    "upperBound", "a count such as 20, or a percentage up to 100 such as 20%", UpperBound::parse)
            .titled("Upper bound on overtakes")
            .byDefault(UpperBound.count(20));
    public static final Key<MachineMethod> MACHINE_METHOD =
            Keys.choice("machineMethod", MachineMethod.class).whileUnset("the least booked, then expected_wait");
    public static final Key<Sizing> SIZING = Keys.choice("sizing", Sizing.class).byDefault(Sizing.GUARD);
    public static final Key<Double> HALF_LIFE_SECONDS = Keys.positiveSeconds("halfLifeSeconds")
            .titled("Half-life in seconds")
            .byDefault(600.0);
    public static final Key<Boolean> REST_FAILING_AGENTS =
            Keys.flag("restFailingAgents").byDefault(false);
    public static final Key<Allocation> ALLOCATION =
            Keys.choice("allocation", Allocation.class).byDefault(Allocation.SHARED);
    public static final Key<PreemptionPolicy> PREEMPTION =
            Keys.choice("preemption", PreemptionPolicy.class).byDefault(PreemptionPolicy.NEVER);
    public static final Key<Double> PREEMPT_AFTER_SECONDS =
            Keys.seconds("preemptAfterSeconds").byDefault(60.0);
    public static final Key<Integer> MAX_PREEMPTIONS =
            Keys.count("maxPreemptions", 0).byDefault(1);

    public static final Key<String> RESOURCE_NAME = new Key<>(
            "name",
            "one word of at most 64 letters, digits, dots, hyphens and underscores",
            text -> Optional.of(text.toLowerCase(Locale.ROOT)).filter(name -> name.matches(Amounts.NAME)));
    public static final Key<Integer> TOTAL = Keys.limit("total", 0);
    public static final Key<String> LOCKABLE_LABEL = new Key<>(
                    "lockableLabel",
                    "one label of Lockable Resources, not a label expression",
                    text -> Optional.of(text).filter(Labels::isBare))
            .whileUnset("none");
    public static final Key<Integer> PER_AGENT = Keys.count("perAgent", 0).whileUnset("no limit with a total, else 0");

    public static final Key<String> POOL_NAME = new Key<>(
            "name",
            "one word that can serve as a label, without spaces or any of ! & | < > ( ) \" , ;",
            text -> Optional.of(text).filter(Labels::isBare));
    public static final Key<Set<String>> LABELS = Labels.KEY;
    public static final Key<String> CLOUD = Keys.text("cloud").whileUnset("none");
    public static final Key<Integer> MAX_LOAD = Keys.limit("maxLoad", 1);
    public static final Key<Integer> TOTAL_LOAD = Keys.limit("totalLoad", 1).titled("Total load of the cloud");
    public static final Key<Integer> DEFAULT_LOAD = Keys.count("defaultLoad", 1).byDefault(1);
    /** Text to JCasC, since most prices are fractions, which it takes only in quotes. */
    public static final Key<Double> PRICE_PER_HOUR = new Key<>(
                    "pricePerHour",
                    "a number from 0 to " + Keys.LARGEST_COUNT + " without a currency, such as 0.35",
                    text -> Keys.decimal(text, 0, Keys.LARGEST_COUNT))
            .whileUnset("no price");

    public static final Key<String> OWNER = Keys.text("owner").whileUnset("nobody");
    public static final Key<Integer> KEEP_IDLE = Keys.count("keepIdle", 0)
            .titled("Executors kept idle for the owner")
            .byDefault(0);

    public static final Key<Set<String>> LEND_TO = Keys.names("lendTo", "teams with commas between them")
            .titled("Teams that may borrow it")
            .whileUnset("all");

    public static final Key<String> TEAM_NAME = Keys.text("name");
    public static final Key<String> PARENT =
            Keys.text("parent").titled("Parent team").whileUnset("none");
    public static final Key<JobPatterns> JOBS = new Key<>(
            "jobs",
            "patterns with commas between them, such as web/**, shared/web-*",
            JobPatterns::parse,
            Key.Kind.LIST);
    public static final Key<Double> WEIGHT =
            Keys.number("weight", 0.001, 1_000_000).byDefault(1.0);
    public static final Key<Integer> MAX_EXECUTORS = Keys.limit("maxExecutors", 1);
    public static final Key<Boolean> ALLOW_EXCLUSIVE =
            Keys.flag("allowExclusive").byDefault(true);

    public static final Key<String> VIEW = Keys.text("view").whileUnset("any");
    public static final Key<BranchKind> BRANCH =
            Keys.choice("branch", BranchKind.class).titled("Kind of branch").whileUnset("any");
    public static final Key<CauseKind> CAUSE =
            Keys.choice("cause", CauseKind.class).whileUnset("any");
    public static final Key<JobPatterns> STAGE = new Key<>(
                    "stage",
                    "patterns with commas between them, such as Link, Test *",
                    JobPatterns::parse,
                    Key.Kind.LIST)
            .whileUnset("any");
    public static final Key<String> LABEL = LabelExpression.key("label").whileUnset("any");
    public static final Key<Boolean> BINDING = Keys.flag("binding").byDefault(false);
    public static final Key<Superseded> SUPERSEDED = Keys.choice("superseded", Superseded.class)
            .titled("Superseded builds")
            .byDefault(Superseded.DELAY);
    public static final Key<Set<String>> MAX_BUILDS_PER = Keys.names(
                    "maxBuildsPer", "names of parameters with commas between them, or * for all")
            .titled("Count maximum builds for each value of");
    public static final Key<String> PRIORITY_PARAMETER = Keys.text("priorityParameter");
    public static final Key<Boolean> WHOLE_BUILDS =
            Keys.flag("wholeBuilds").titled("Count whole builds").whileUnset("false");

    /** A pool or a team takes from the top level each key that both have. */
    private static final String INHERITED = "as above";

    private static final String MEASURED = "as measured";

    public static final Table RESOURCES = new Table("resource", RESOURCE_NAME, TOTAL, LOCKABLE_LABEL, PER_AGENT);
    public static final Table POOLS = new Table(
            "pool",
            POOL_NAME,
            CLOUD,
            LABELS,
            MODE.whileUnset(INHERITED),
            MAX_LOAD,
            TOTAL_LOAD,
            DEFAULT_LOAD,
            SIZING.whileUnset(INHERITED),
            Size.CPUS.whileUnset(MEASURED),
            Size.MEMORY_MB.whileUnset(MEASURED),
            Amounts.KEY.titled("Resources of each member").whileUnset("as declared above"),
            OWNER,
            LEND_TO,
            KEEP_IDLE,
            Hours.KEY.titled("The owner's hours").whileUnset("always"),
            PRICE_PER_HOUR,
            MACHINE_METHOD.whileUnset(INHERITED),
            Options.PLACEMENT.whileUnset(INHERITED),
            ALLOCATION.whileUnset(INHERITED),
            PREEMPTION.whileUnset(INHERITED));
    public static final Table TEAMS = new Table(
            "team",
            TEAM_NAME,
            JOBS,
            PARENT,
            WEIGHT,
            BEST_PRIORITY.whileUnset(INHERITED),
            MAX_EXECUTORS,
            ALLOW_EXCLUSIVE);
    public static final Table RULES = new Table(
            "rule",
            Stream.concat(
                            Stream.of(
                                    JOBS,
                                    VIEW,
                                    BRANCH,
                                    CAUSE,
                                    STAGE,
                                    LABEL,
                                    BINDING,
                                    PRIORITY_PARAMETER,
                                    BEST_PRIORITY.whileUnset("the team's"),
                                    SUPERSEDED,
                                    WHOLE_BUILDS,
                                    MAX_BUILDS_PER),
                            Options.TABLE.keys().stream())
                    .toArray(Key<?>[]::new));
    public static final Table BOOKINGS = new Table("booking", LABELS, Hours.KEY);
    public static final Table TOP_LEVEL = new Table(
            "policy",
            List.of(
                    MODE,
                    DEFAULT_PRIORITY,
                    BEST_PRIORITY,
                    FAIR_SHARE,
                    BUILD_ORDER,
                    AGING_SECONDS,
                    BACKFILL,
                    UPPER_BOUND,
                    SIZING,
                    MACHINE_METHOD,
                    HALF_LIFE_SECONDS,
                    REST_FAILING_AGENTS,
                    Options.PLACEMENT.whileUnset("deep on agents with a maximum load, else wide"),
                    ALLOCATION,
                    PREEMPTION,
                    PREEMPT_AFTER_SECONDS,
                    MAX_PREEMPTIONS),
            List.of(RESOURCES, POOLS, TEAMS, RULES, BOOKINGS));

    /** What an agent may set for itself, in place of its pool's. */
    public static final Table AGENT =
            new Table("agent", MAX_LOAD.whileUnset(""), Size.CPUS, Size.MEMORY_MB, Amounts.KEY);

    private PolicyKeys() {}
}
