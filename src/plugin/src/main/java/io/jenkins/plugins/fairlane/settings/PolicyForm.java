package io.jenkins.plugins.fairlane.settings;

import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.policy.Allocation;
import io.jenkins.plugins.fairlane.engine.policy.BackfillMethod;
import io.jenkins.plugins.fairlane.engine.policy.BuildOrder;
import io.jenkins.plugins.fairlane.engine.policy.CauseKind;
import io.jenkins.plugins.fairlane.engine.policy.MachineMethod;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.Placement;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.policy.PreemptionPolicy;
import io.jenkins.plugins.fairlane.form.Field;
import io.jenkins.plugins.fairlane.form.Form;
import io.jenkins.plugins.fairlane.options.OptionsForm;
import java.util.List;
import java.util.Map;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Every key of the policy, as the settings page shows it. The defaults are read from the engine. */
@Restricted(NoExternalUse.class)
public final class PolicyForm {
    private static final Policy DEFAULTS = PolicyReader.read(Map.of(
            "pools", List.of(Map.of("name", "any", "labels", "any")),
            "teams", List.of(Map.of("name", "any", "jobs", "any"))));
    private static final String NO_LIMIT = "no limit";
    private static final String AS_ABOVE = "as above";

    private static final Field BEST_PRIORITY = field(PolicyKeys.BEST_PRIORITY, "Best priority");
    private static final Field MACHINE_METHOD =
            field(PolicyKeys.MACHINE_METHOD, "Machine method").choosing(MachineMethod.values());
    private static final Field PLACEMENT = field(Options.PLACEMENT, "Placement").choosing(Placement.values());
    private static final Field ALLOCATION =
            field(PolicyKeys.ALLOCATION, "Allocation").choosing(Allocation.values());
    private static final Field PREEMPTION =
            field(PolicyKeys.PREEMPTION, "Preemption").choosing(PreemptionPolicy.values());
    private static final Field JOBS = field(PolicyKeys.JOBS, "Jobs");

    static final Field POOL_NAME = field(PolicyKeys.POOL_NAME, "Name").withId("poolName");
    static final Field LABELS = field(PolicyKeys.LABELS, "Labels");
    static final Field OWNER = field(PolicyKeys.OWNER, "Owner").whenUnset("nobody");
    static final Field MAX_LOAD = field(PolicyKeys.MAX_LOAD, "Maximum load").whenUnset(NO_LIMIT);

    static final Form TOP_LEVEL = Form.of(
            field(PolicyKeys.MODE, "Mode").choosing(Mode.values()).whenUnset(DEFAULTS.mode()),
            field(PolicyKeys.DEFAULT_PRIORITY, "Default priority").whenUnset(DEFAULTS.defaultPriority()),
            BEST_PRIORITY.whenUnset(DEFAULTS.bestPriority()),
            field(PolicyKeys.BUILD_ORDER, "Build order")
                    .choosing(BuildOrder.values())
                    .whenUnset(DEFAULTS.buildOrder()),
            field(PolicyKeys.AGING_SECONDS, "Aging in seconds").whenUnset(DEFAULTS.agingSeconds()),
            field(PolicyKeys.BACKFILL, "Backfill")
                    .choosing(BackfillMethod.values())
                    .whenUnset(DEFAULTS.backfill()),
            field(PolicyKeys.UPPER_BOUND, "Upper bound on overtakes").whenUnset(DEFAULTS.upperBound()),
            MACHINE_METHOD.whenUnset(DEFAULTS.topLevel().machineMethod()),
            field(PolicyKeys.HALF_LIFE_SECONDS, "Half-life in seconds").whenUnset(DEFAULTS.halfLifeSeconds()),
            field(PolicyKeys.REST_FAILING_AGENTS, "Rest failing agents")
                    .trueOrFalse()
                    .whenUnset(DEFAULTS.restFailingAgents()),
            PLACEMENT.whenUnset(DEFAULTS.topLevel().placement()),
            ALLOCATION.whenUnset(DEFAULTS.topLevel().allocation()),
            PREEMPTION.whenUnset(DEFAULTS.topLevel().preemption()),
            field(PolicyKeys.PREEMPT_AFTER_SECONDS, "Preempt after seconds").whenUnset(DEFAULTS.preemptAfterSeconds()),
            field(PolicyKeys.MAX_PREEMPTIONS, "Maximum preemptions").whenUnset(DEFAULTS.maxPreemptions()));

    private static final Form POOL = Form.of(
            POOL_NAME,
            LABELS,
            MAX_LOAD,
            field(PolicyKeys.DEFAULT_LOAD, "Default load")
                    .whenUnset(DEFAULTS.pools().get(0).defaultLoad()),
            OWNER,
            MACHINE_METHOD.whenUnset(AS_ABOVE),
            PLACEMENT.whenUnset(AS_ABOVE),
            ALLOCATION.whenUnset(AS_ABOVE),
            PREEMPTION.whenUnset(AS_ABOVE));

    private static final Form TEAM = Form.of(
            field(PolicyKeys.TEAM_NAME, "Name").withId("teamName"),
            JOBS,
            field(PolicyKeys.WEIGHT, "Weight").whenUnset(DEFAULTS.teams().get(0).weight()),
            BEST_PRIORITY.whenUnset(AS_ABOVE),
            field(PolicyKeys.MAX_EXECUTORS, "Maximum executors").whenUnset(NO_LIMIT),
            field(PolicyKeys.ALLOW_EXCLUSIVE, "Allow exclusive")
                    .trueOrFalse()
                    .whenUnset(DEFAULTS.teams().get(0).allowExclusive()));

    private static final Form RULE = Form.of(
                    JOBS,
                    field(PolicyKeys.CAUSE, "Cause")
                            .choosing(CauseKind.values())
                            .whenUnset("any"))
            .and(OptionsForm.FORM);

    static final Listing POOLS = new Listing("pools", "pool", "Pools", POOL);
    static final Listing TEAMS = new Listing("teams", "team", "Teams", TEAM);
    static final Listing RULES = new Listing("rules", "rule", "Rules", RULE);
    static final List<Listing> LISTINGS = List.of(POOLS, TEAMS, RULES);

    static final Form ALL_FIELDS = TOP_LEVEL.and(POOL).and(TEAM).and(RULE);

    private PolicyForm() {}

    private static Field field(Key<?> key, String title) {
        return Field.of(FairlaneSettings.class, key, title);
    }

    /**
     * One of the policy's lists.
     *
     * @param kind what one entry is called
     */
    public record Listing(String name, String kind, String title, Form form) {}
}
