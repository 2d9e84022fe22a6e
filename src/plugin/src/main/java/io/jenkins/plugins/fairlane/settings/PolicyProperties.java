package io.jenkins.plugins.fairlane.settings;

import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * The policy as bean properties. JCasC's export ignores a descriptor's own configurator, and writes exactly those
 * properties that have both a getter and a setter.
 */
@Restricted(NoExternalUse.class)
public interface ExportedKeys {
    WrittenPolicy written();

    void apply(Map<String, ?> settings);

    default @Nullable String getMode() {
        return text(PolicyKeys.MODE);
    }

    default void setMode(@Nullable String value) {
        replace(PolicyKeys.MODE.name(), value);
    }

    default @Nullable String getDefaultPriority() {
        return text(PolicyKeys.DEFAULT_PRIORITY);
    }

    default void setDefaultPriority(@Nullable String value) {
        replace(PolicyKeys.DEFAULT_PRIORITY.name(), value);
    }

    default @Nullable String getBestPriority() {
        return text(PolicyKeys.BEST_PRIORITY);
    }

    default void setBestPriority(@Nullable String value) {
        replace(PolicyKeys.BEST_PRIORITY.name(), value);
    }

    default @Nullable String getBuildOrder() {
        return text(PolicyKeys.BUILD_ORDER);
    }

    default void setBuildOrder(@Nullable String value) {
        replace(PolicyKeys.BUILD_ORDER.name(), value);
    }

    default @Nullable String getAgingSeconds() {
        return text(PolicyKeys.AGING_SECONDS);
    }

    default void setAgingSeconds(@Nullable String value) {
        replace(PolicyKeys.AGING_SECONDS.name(), value);
    }

    default @Nullable String getBackfill() {
        return text(PolicyKeys.BACKFILL);
    }

    default void setBackfill(@Nullable String value) {
        replace(PolicyKeys.BACKFILL.name(), value);
    }

    default @Nullable String getUpperBound() {
        return text(PolicyKeys.UPPER_BOUND);
    }

    default void setUpperBound(@Nullable String value) {
        replace(PolicyKeys.UPPER_BOUND.name(), value);
    }

    default @Nullable String getHalfLifeSeconds() {
        return text(PolicyKeys.HALF_LIFE_SECONDS);
    }

    default void setHalfLifeSeconds(@Nullable String value) {
        replace(PolicyKeys.HALF_LIFE_SECONDS.name(), value);
    }

    default @Nullable String getMachineMethod() {
        return text(PolicyKeys.MACHINE_METHOD);
    }

    default void setMachineMethod(@Nullable String value) {
        replace(PolicyKeys.MACHINE_METHOD.name(), value);
    }

    default @Nullable String getRestFailingAgents() {
        return text(PolicyKeys.REST_FAILING_AGENTS);
    }

    default void setRestFailingAgents(@Nullable String value) {
        replace(PolicyKeys.REST_FAILING_AGENTS.name(), value);
    }

    default @Nullable String getPlacement() {
        return text(Options.PLACEMENT);
    }

    default void setPlacement(@Nullable String value) {
        replace(Options.PLACEMENT.name(), value);
    }

    default @Nullable String getAllocation() {
        return text(PolicyKeys.ALLOCATION);
    }

    default void setAllocation(@Nullable String value) {
        replace(PolicyKeys.ALLOCATION.name(), value);
    }

    default @Nullable String getPreemption() {
        return text(PolicyKeys.PREEMPTION);
    }

    default void setPreemption(@Nullable String value) {
        replace(PolicyKeys.PREEMPTION.name(), value);
    }

    default @Nullable String getPreemptAfterSeconds() {
        return text(PolicyKeys.PREEMPT_AFTER_SECONDS);
    }

    default void setPreemptAfterSeconds(@Nullable String value) {
        replace(PolicyKeys.PREEMPT_AFTER_SECONDS.name(), value);
    }

    default @Nullable String getMaxPreemptions() {
        return text(PolicyKeys.MAX_PREEMPTIONS);
    }

    default void setMaxPreemptions(@Nullable String value) {
        replace(PolicyKeys.MAX_PREEMPTIONS.name(), value);
    }

    default List<Entry> getPools() {
        return entries(PolicyForm.POOLS);
    }

    default void setPools(List<Entry> entries) {
        replace(PolicyForm.POOLS, entries);
    }

    default List<Entry> getTeams() {
        return entries(PolicyForm.TEAMS);
    }

    default void setTeams(List<Entry> entries) {
        replace(PolicyForm.TEAMS, entries);
    }

    default List<Entry> getRules() {
        return entries(PolicyForm.RULES);
    }

    default void setRules(List<Entry> entries) {
        replace(PolicyForm.RULES, entries);
    }

    private @Nullable String text(Key<?> key) {
        return written().topLevel().get(key.name());
    }

    private List<Entry> entries(PolicyForm.Listing listing) {
        return written().entries(listing).stream().map(Entry::new).toList();
    }

    private void replace(PolicyForm.Listing listing, List<Entry> entries) {
        replace(listing.name(), entries.stream().map(Entry::texts).toList());
    }

    private void replace(String name, @Nullable Object value) {
        Map<String, Object> settings = written().toMap();
        settings.put(name, value);
        apply(settings);
    }

    /** A pool, a team or a rule. JCasC does not export plain maps. */
    record Entry(Map<String, String> texts) {}
}
