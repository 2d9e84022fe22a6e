package io.jenkins.plugins.fairlane.settings;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.Functions;
import hudson.model.Item;
import hudson.model.Job;
import hudson.model.Label;
import hudson.model.listeners.ItemListener;
import hudson.security.ACL;
import hudson.security.ACLContext;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Table;
import io.jenkins.plugins.fairlane.engine.policy.JobPatterns;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.StreamSupport;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Finds the saved entries that name no job or agent of this controller, as after a typo or a rename. */
@Extension
@Restricted(NoExternalUse.class)
public final class Unmatched extends ItemListener {
    /** The page asks every few seconds, and there may be tens of thousands of jobs. */
    private volatile Map<JobPatterns, Boolean> matchesAnyJob = new ConcurrentHashMap<>();

    public static Unmatched get() {
        return ExtensionList.lookupSingleton(Unmatched.class);
    }

    /** A line for each team, rule and booking; none for a user who may not read the settings. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        if (Jenkins.get().hasPermission(Jenkins.SYSTEM_READ)) {
            Map<String, Object> settings = FairlaneSettings.get().toMap();
            for (Table table : List.of(PolicyKeys.TEAMS, PolicyKeys.RULES, PolicyKeys.BOOKINGS)) {
                List<?> entries = (List<?>) settings.getOrDefault(table.plural(), List.of());
                for (int at = 0; at < entries.size(); at++) {
                    Map<?, ?> entry = (Map<?, ?>) entries.get(at);
                    String fault = in(table, entry);
                    if (fault != null) {
                        String name = Objects.toString(entry.get(PolicyKeys.TEAM_NAME.name()), String.valueOf(at + 1));
                        lines.add(Functions.capitalize(table.kind()) + " " + name + ": " + fault);
                    }
                }
            }
        }
        return lines;
    }

    /** Null if the entry matches something. Jobs count whether or not the user may read them. */
    @Nullable
    String in(Table table, Map<?, ?> entry) {
        try (ACLContext system = ACL.as2(ACL.SYSTEM2)) {
            Objects.requireNonNull(system);
            String ofJobs = ofJobs(value(PolicyKeys.JOBS, entry), value(PolicyKeys.VIEW, entry));
            return ofJobs == null ? ofAgents(table, entry) : ofJobs;
        }
    }

    @Override
    public void onCreated(Item item) {
        forget();
    }

    @Override
    public void onDeleted(Item item) {
        forget();
    }

    @Override
    public void onLocationChanged(Item item, String from, String to) {
        forget();
    }

    @Override
    public void onLoaded() {
        forget();
    }

    private void forget() {
        matchesAnyJob = new ConcurrentHashMap<>();
    }

    private @Nullable String ofJobs(@Nullable JobPatterns jobs, @Nullable String view) {
        if (view == null) {
            return jobs == null || matchesAnyJob.computeIfAbsent(jobs, Unmatched::matchAnyJob)
                    ? null
                    : "no job matches " + jobs;
        }
        Set<String> listed = FairlaneSettings.get().policy().views().get(view);
        if (listed == null) {
            // Views are listed a moment after a save, and never in mode off.
            return Views.named(view).isPresent() ? null : "there is no view " + view;
        }
        if (jobs == null) {
            return listed.isEmpty() ? "the view " + view + " has no job" : null;
        }
        return listed.stream().anyMatch(jobs::matches) ? null : "no job of the view " + view + " matches " + jobs;
    }

    private static boolean matchAnyJob(JobPatterns patterns) {
        return StreamSupport.stream(Jenkins.get().allItems(Job.class).spliterator(), false)
                .anyMatch(job -> patterns.matches(job.getFullName()));
    }

    /** A pool needs one of its labels. A booking needs each, or an agent would work through its maintenance. */
    private static @Nullable String ofAgents(Table table, Map<?, ?> entry) {
        String expression = value(PolicyKeys.LABEL, entry);
        Label asked = Jenkins.get().getLabel(expression);
        if (asked != null) {
            return asked.isEmpty() ? "no agent matches " + expression : null;
        }
        Set<String> labels = Objects.requireNonNullElse(value(PolicyKeys.LABELS, entry), Set.of());
        boolean pool = table.equals(PolicyKeys.POOLS);
        List<String> unknown = labels.stream()
                .filter(label -> Jenkins.get().getLabelAtom(label).isEmpty() && (pool || !namesCloudsPool(label)))
                .sorted()
                .toList();
        boolean matches =
                pool ? unknown.size() < labels.size() || value(PolicyKeys.CLOUD, entry) != null : unknown.isEmpty();
        return matches ? null : "no agent matches " + String.join(", ", unknown);
    }

    private static boolean namesCloudsPool(String name) {
        return FairlaneSettings.get().policy().pools().stream()
                .anyMatch(pool -> pool.cloud() != null && pool.name().equals(name));
    }

    private static <T> @Nullable T value(Key<T> key, Map<?, ?> entry) {
        return key.parse(entry.get(key.name()));
    }
}
