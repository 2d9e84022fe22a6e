package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.input.Labels;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The policy's vocabulary. Forms check single fields against these. */
public final class PolicyKeys {
    public static final Key<Mode> MODE = withYamlOff(Keys.choice("mode", Mode.class));
    public static final Key<Integer> DEFAULT_PRIORITY = Priorities.key("defaultPriority");
    public static final Key<Integer> BEST_PRIORITY = Priorities.key("bestPriority");
    public static final Key<BuildOrder> BUILD_ORDER = Keys.choice("buildOrder", BuildOrder.class);
    public static final Key<Double> AGING_SECONDS = Keys.seconds("agingSeconds");
    public static final Key<BackfillMethod> BACKFILL = Keys.choice("backfill", BackfillMethod.class);
    public static final Key<UpperBound> UPPER_BOUND =
            new Key<>("upperBound", "a count such as 20, or a percentage up to 100 such as 20%", UpperBound::parse);
    public static final Key<Double> HALF_LIFE_SECONDS = Keys.positiveSeconds("halfLifeSeconds");
    public static final Key<MachineMethod> MACHINE_METHOD = Keys.choice("machineMethod", MachineMethod.class);
    public static final Key<Boolean> REST_FAILING_AGENTS = Keys.flag("restFailingAgents");
    public static final Key<Allocation> ALLOCATION = Keys.choice("allocation", Allocation.class);
    public static final Key<PreemptionPolicy> PREEMPTION = Keys.choice("preemption", PreemptionPolicy.class);
    public static final Key<Double> PREEMPT_AFTER_SECONDS = Keys.seconds("preemptAfterSeconds");
    public static final Key<Integer> MAX_PREEMPTIONS = Keys.count("maxPreemptions", 0);

    public static final Key<String> POOL_NAME = new Key<>(
            "name",
            "one word that can serve as a label, without spaces or any of ! & | < > ( ) \" , ;",
            text -> Optional.of(text).filter(Labels::isBare));
    public static final Key<Set<String>> LABELS = Labels.KEY;
    public static final Key<String> CLOUD = Keys.text("cloud");
    public static final Key<Integer> MAX_LOAD = Keys.count("maxLoad", 1);
    public static final Key<Integer> TOTAL_LOAD = Keys.count("totalLoad", 1);
    public static final Key<Integer> DEFAULT_LOAD = Keys.count("defaultLoad", 1);
    public static final Key<String> OWNER = Keys.text("owner");
    public static final Key<Integer> KEEP_IDLE = Keys.count("keepIdle", 0);

    public static final Key<String> RESOURCE_NAME = new Key<>(
            "name",
            "one word of at most 64 letters, digits, dots, hyphens and underscores",
            text -> Optional.of(text.toLowerCase(Locale.ROOT)).filter(name -> name.matches(Amounts.NAME)));
    public static final Key<Integer> TOTAL = Keys.count("total", 0);
    public static final Key<Integer> PER_AGENT = Keys.count("perAgent", 0);

    public static final Key<String> TEAM_NAME = Keys.text("name");
    public static final Key<JobPatterns> JOBS =
            new Key<>("jobs", "patterns with commas between them, such as web/**, shared/web-*", JobPatterns::parse);
    public static final Key<Double> WEIGHT = Keys.number("weight", 0.001, 1_000_000);
    public static final Key<Integer> MAX_EXECUTORS = Keys.count("maxExecutors", 1);
    public static final Key<Boolean> ALLOW_EXCLUSIVE = Keys.flag("allowExclusive");
    public static final Key<CauseKind> CAUSE = Keys.choice("cause", CauseKind.class);
    public static final Key<String> VIEW = Keys.text("view");
    public static final Key<BranchKind> BRANCH = Keys.choice("branch", BranchKind.class);
    public static final Key<String> PRIORITY_PARAMETER = Keys.text("priorityParameter");

    private PolicyKeys() {}

    /** YAML 1.1 reads an unquoted {@code off} as false. */
    private static Key<Mode> withYamlOff(Key<Mode> key) {
        return new Key<>(key.name(), key.accepts(), text -> key.parser().apply("false".equals(text) ? "off" : text));
    }
}
