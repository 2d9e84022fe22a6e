package io.jenkins.plugins.fairlane.settings;

import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Table;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.settings.PolicyEntry.BookingEntry;
import io.jenkins.plugins.fairlane.settings.PolicyEntry.PoolEntry;
import io.jenkins.plugins.fairlane.settings.PolicyEntry.ResourceEntry;
import io.jenkins.plugins.fairlane.settings.PolicyEntry.RuleEntry;
import io.jenkins.plugins.fairlane.settings.PolicyEntry.TeamEntry;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import jenkins.model.GlobalConfiguration;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * The top-level keys as properties. JCasC exports a global setting only if it has a getter and a setter, and asks no
 * configurator about that. Forms and JCasC do not call the setters, since a policy is checked and applied whole.
 */
@Restricted(NoExternalUse.class)
public abstract class PolicyProperties extends GlobalConfiguration {
    public abstract Map<String, Object> toMap();

    public abstract void apply(Map<String, ?> settings);

    public @Nullable Object getMode() {
        return literal(PolicyKeys.MODE);
    }

    public void setMode(@Nullable String value) {
        replace(PolicyKeys.MODE.name(), value);
    }

    public @Nullable Object getDefaultPriority() {
        return literal(PolicyKeys.DEFAULT_PRIORITY);
    }

    public void setDefaultPriority(@Nullable String value) {
        replace(PolicyKeys.DEFAULT_PRIORITY.name(), value);
    }

    public @Nullable Object getBestPriority() {
        return literal(PolicyKeys.BEST_PRIORITY);
    }

    public void setBestPriority(@Nullable String value) {
        replace(PolicyKeys.BEST_PRIORITY.name(), value);
    }

    public @Nullable Object getFairShare() {
        return literal(PolicyKeys.FAIR_SHARE);
    }

    public void setFairShare(@Nullable Boolean value) {
        replace(PolicyKeys.FAIR_SHARE.name(), value);
    }

    public @Nullable Object getBuildOrder() {
        return literal(PolicyKeys.BUILD_ORDER);
    }

    public void setBuildOrder(@Nullable String value) {
        replace(PolicyKeys.BUILD_ORDER.name(), value);
    }

    public @Nullable Object getAgingSeconds() {
        return literal(PolicyKeys.AGING_SECONDS);
    }

    public void setAgingSeconds(@Nullable Double value) {
        replace(PolicyKeys.AGING_SECONDS.name(), value);
    }

    public @Nullable Object getBackfill() {
        return literal(PolicyKeys.BACKFILL);
    }

    public void setBackfill(@Nullable String value) {
        replace(PolicyKeys.BACKFILL.name(), value);
    }

    public @Nullable Object getUpperBound() {
        return literal(PolicyKeys.UPPER_BOUND);
    }

    public void setUpperBound(@Nullable String value) {
        replace(PolicyKeys.UPPER_BOUND.name(), value);
    }

    public @Nullable Object getMachineMethod() {
        return literal(PolicyKeys.MACHINE_METHOD);
    }

    public void setMachineMethod(@Nullable String value) {
        replace(PolicyKeys.MACHINE_METHOD.name(), value);
    }

    public @Nullable Object getHalfLifeSeconds() {
        return literal(PolicyKeys.HALF_LIFE_SECONDS);
    }

    public void setHalfLifeSeconds(@Nullable Double value) {
        replace(PolicyKeys.HALF_LIFE_SECONDS.name(), value);
    }

    public @Nullable Object getRestFailingAgents() {
        return literal(PolicyKeys.REST_FAILING_AGENTS);
    }

    public void setRestFailingAgents(@Nullable Boolean value) {
        replace(PolicyKeys.REST_FAILING_AGENTS.name(), value);
    }

    public @Nullable Object getPlacement() {
        return literal(Options.PLACEMENT);
    }

    public void setPlacement(@Nullable String value) {
        replace(Options.PLACEMENT.name(), value);
    }

    public @Nullable Object getSizing() {
        return literal(PolicyKeys.SIZING);
    }

    public void setSizing(@Nullable String value) {
        replace(PolicyKeys.SIZING.name(), value);
    }

    public @Nullable Object getAllocation() {
        return literal(PolicyKeys.ALLOCATION);
    }

    public void setAllocation(@Nullable String value) {
        replace(PolicyKeys.ALLOCATION.name(), value);
    }

    public @Nullable Object getPreemption() {
        return literal(PolicyKeys.PREEMPTION);
    }

    public void setPreemption(@Nullable String value) {
        replace(PolicyKeys.PREEMPTION.name(), value);
    }

    public @Nullable Object getPreemptAfterSeconds() {
        return literal(PolicyKeys.PREEMPT_AFTER_SECONDS);
    }

    public void setPreemptAfterSeconds(@Nullable Double value) {
        replace(PolicyKeys.PREEMPT_AFTER_SECONDS.name(), value);
    }

    public @Nullable Object getMaxPreemptions() {
        return literal(PolicyKeys.MAX_PREEMPTIONS);
    }

    public void setMaxPreemptions(@Nullable Integer value) {
        replace(PolicyKeys.MAX_PREEMPTIONS.name(), value);
    }

    public List<ResourceEntry> getResources() {
        return entries(PolicyKeys.RESOURCES, ResourceEntry::new);
    }

    public void setResources(List<ResourceEntry> entries) {
        replace(PolicyKeys.RESOURCES, entries);
    }

    public List<PoolEntry> getPools() {
        return entries(PolicyKeys.POOLS, PoolEntry::new);
    }

    public void setPools(List<PoolEntry> entries) {
        replace(PolicyKeys.POOLS, entries);
    }

    public List<TeamEntry> getTeams() {
        return entries(PolicyKeys.TEAMS, TeamEntry::new);
    }

    public void setTeams(List<TeamEntry> entries) {
        replace(PolicyKeys.TEAMS, entries);
    }

    public List<RuleEntry> getRules() {
        return entries(PolicyKeys.RULES, RuleEntry::new);
    }

    public void setRules(List<RuleEntry> entries) {
        replace(PolicyKeys.RULES, entries);
    }

    public List<BookingEntry> getBookings() {
        return entries(PolicyKeys.BOOKINGS, BookingEntry::new);
    }

    public void setBookings(List<BookingEntry> entries) {
        replace(PolicyKeys.BOOKINGS, entries);
    }

    private @Nullable Object literal(Key<?> key) {
        return key.literal(toMap().get(key.name()));
    }

    private <T> List<T> entries(Table list, Function<Map<?, ?>, T> entry) {
        List<?> entries = (List<?>) toMap().getOrDefault(list.plural(), List.of());
        return entries.stream().map(texts -> entry.apply((Map<?, ?>) texts)).toList();
    }

    private void replace(Table list, List<? extends PolicyEntry> entries) {
        replace(list.plural(), entries.stream().map(PolicyEntry::texts).toList());
    }

    private void replace(String name, @Nullable Object value) {
        Map<String, @Nullable Object> settings = toMap();
        settings.put(name, value);
        apply(settings);
    }
}
