package io.jenkins.plugins.fairlane.settings;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.model.Describable;
import hudson.model.Descriptor;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jenkins.model.GlobalConfiguration;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundSetter;

/**
 * The policy's keys as properties, from which JCasC makes its schema and its export. A setter declares the type, and a
 * getter gives a literal. Forms and JCasC do not call the setters, since a policy is checked and applied whole.
 */
@Restricted(NoExternalUse.class)
public abstract class PolicyProperties extends GlobalConfiguration {
    private static final ObjectMapper BEANS = new ObjectMapper().addMixIn(Describable.class, DataOnly.class);

    public abstract Map<String, Object> toMap();

    public abstract void apply(Map<String, ?> settings);

    public @Nullable Object getMode() {
        return literal(PolicyKeys.MODE);
    }

    @DataBoundSetter
    public void setMode(@Nullable String value) {
        replace(PolicyKeys.MODE.name(), value);
    }

    public @Nullable Object getDefaultPriority() {
        return literal(PolicyKeys.DEFAULT_PRIORITY);
    }

    @DataBoundSetter
    public void setDefaultPriority(@Nullable String value) {
        replace(PolicyKeys.DEFAULT_PRIORITY.name(), value);
    }

    public @Nullable Object getBestPriority() {
        return literal(PolicyKeys.BEST_PRIORITY);
    }

    @DataBoundSetter
    public void setBestPriority(@Nullable String value) {
        replace(PolicyKeys.BEST_PRIORITY.name(), value);
    }

    public @Nullable Object getBuildOrder() {
        return literal(PolicyKeys.BUILD_ORDER);
    }

    @DataBoundSetter
    public void setBuildOrder(@Nullable String value) {
        replace(PolicyKeys.BUILD_ORDER.name(), value);
    }

    public @Nullable Object getAgingSeconds() {
        return literal(PolicyKeys.AGING_SECONDS);
    }

    @DataBoundSetter
    public void setAgingSeconds(@Nullable Double value) {
        replace(PolicyKeys.AGING_SECONDS.name(), value);
    }

    public @Nullable Object getBackfill() {
        return literal(PolicyKeys.BACKFILL);
    }

    @DataBoundSetter
    public void setBackfill(@Nullable String value) {
        replace(PolicyKeys.BACKFILL.name(), value);
    }

    public @Nullable Object getUpperBound() {
        return literal(PolicyKeys.UPPER_BOUND);
    }

    @DataBoundSetter
    public void setUpperBound(@Nullable String value) {
        replace(PolicyKeys.UPPER_BOUND.name(), value);
    }

    public @Nullable Object getMachineMethod() {
        return literal(PolicyKeys.MACHINE_METHOD);
    }

    @DataBoundSetter
    public void setMachineMethod(@Nullable String value) {
        replace(PolicyKeys.MACHINE_METHOD.name(), value);
    }

    public @Nullable Object getHalfLifeSeconds() {
        return literal(PolicyKeys.HALF_LIFE_SECONDS);
    }

    @DataBoundSetter
    public void setHalfLifeSeconds(@Nullable Double value) {
        replace(PolicyKeys.HALF_LIFE_SECONDS.name(), value);
    }

    public @Nullable Object getRestFailingAgents() {
        return literal(PolicyKeys.REST_FAILING_AGENTS);
    }

    @DataBoundSetter
    public void setRestFailingAgents(@Nullable Boolean value) {
        replace(PolicyKeys.REST_FAILING_AGENTS.name(), value);
    }

    public @Nullable Object getPlacement() {
        return literal(Options.PLACEMENT);
    }

    @DataBoundSetter
    public void setPlacement(@Nullable String value) {
        replace(Options.PLACEMENT.name(), value);
    }

    public @Nullable Object getAllocation() {
        return literal(PolicyKeys.ALLOCATION);
    }

    @DataBoundSetter
    public void setAllocation(@Nullable String value) {
        replace(PolicyKeys.ALLOCATION.name(), value);
    }

    public @Nullable Object getPreemption() {
        return literal(PolicyKeys.PREEMPTION);
    }

    @DataBoundSetter
    public void setPreemption(@Nullable String value) {
        replace(PolicyKeys.PREEMPTION.name(), value);
    }

    public @Nullable Object getPreemptAfterSeconds() {
        return literal(PolicyKeys.PREEMPT_AFTER_SECONDS);
    }

    @DataBoundSetter
    public void setPreemptAfterSeconds(@Nullable Double value) {
        replace(PolicyKeys.PREEMPT_AFTER_SECONDS.name(), value);
    }

    public @Nullable Object getMaxPreemptions() {
        return literal(PolicyKeys.MAX_PREEMPTIONS);
    }

    @DataBoundSetter
    public void setMaxPreemptions(@Nullable Integer value) {
        replace(PolicyKeys.MAX_PREEMPTIONS.name(), value);
    }

    public List<ResourceEntry> getResources() {
        return entries("resources", ResourceEntry[].class);
    }

    @DataBoundSetter
    public void setResources(List<ResourceEntry> entries) {
        replace("resources", BEANS.convertValue(entries, List.class));
    }

    public List<PoolEntry> getPools() {
        return entries("pools", PoolEntry[].class);
    }

    @DataBoundSetter
    public void setPools(List<PoolEntry> entries) {
        replace("pools", BEANS.convertValue(entries, List.class));
    }

    public List<TeamEntry> getTeams() {
        return entries("teams", TeamEntry[].class);
    }

    @DataBoundSetter
    public void setTeams(List<TeamEntry> entries) {
        replace("teams", BEANS.convertValue(entries, List.class));
    }

    public List<RuleEntry> getRules() {
        return entries("rules", RuleEntry[].class);
    }

    @DataBoundSetter
    public void setRules(List<RuleEntry> entries) {
        replace("rules", BEANS.convertValue(entries, List.class));
    }

    public List<BookingEntry> getBookings() {
        return entries("bookings", BookingEntry[].class);
    }

    @DataBoundSetter
    public void setBookings(List<BookingEntry> entries) {
        replace("bookings", BEANS.convertValue(entries, List.class));
    }

    private @Nullable Object literal(Key<?> key) {
        return key.literal(toMap().get(key.name()));
    }

    private <T> List<T> entries(String name, Class<T[]> type) {
        return List.of(BEANS.convertValue(toMap().getOrDefault(name, List.of()), type));
    }

    private void replace(String name, @Nullable Object value) {
        Map<String, @Nullable Object> settings = new LinkedHashMap<>(toMap());
        settings.put(name, value);
        apply(settings);
    }

    /** Describes an entry of a list, such as a pool. Jenkins' own search for a global page fails on a record. */
    public abstract static class EntryDescriptor<T extends Describable<T>> extends Descriptor<T> {
        @Override
        public @Nullable String getGlobalConfigPage() {
            return null;
        }
    }

    @JsonIgnoreProperties("descriptor")
    private interface DataOnly {}
}
