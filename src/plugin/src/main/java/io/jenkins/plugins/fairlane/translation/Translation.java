package io.jenkins.plugins.fairlane.translation;

import hudson.PluginWrapper;
import hudson.model.Descriptor;
import hudson.model.Job;
import io.jenkins.plugins.fairlane.controller.ForeignProperty;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.settings.Views;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Some settings, with what stands for Priority Sorter's and Throttle's added to them. What is already set stays, and goes first. */
@Restricted(NoExternalUse.class)
public final class Translation {
    private final Map<String, Object> before;
    private final Map<String, Object> settings;
    private final List<Job<?, ?>> jobs = Views.allJobs();
    private final Map<Remark, Set<String>> namesByRemark = new LinkedHashMap<>();

    private boolean prioritySorterInUse;
    private Map<String, String> resourceByCategory = Map.of();

    private Translation(Map<String, Object> before) {
        this.before = before;
        this.settings = new LinkedHashMap<>(before);
    }

    /** @throws InvalidInputException or {@link ForeignProperty.Unreadable} if a plugin cannot be read */
    public static Translation onto(Map<String, Object> settings) {
        Translation translation = new Translation(settings);
        translation.prioritySorterInUse = PrioritySorter.addTo(translation);
        translation.resourceByCategory = Throttle.addTo(translation);
        if (translation.prioritySorterInUse) {
            translation.keepOrderOfArrival();
        }
        return translation;
    }

    public static boolean hasSources() {
        return Stream.of(PrioritySorter.GROUPS, Throttle.PROPERTY)
                .anyMatch(id -> Jenkins.get().getDescriptor(id) != null);
    }

    /** Null if that plugin is not running. */
    static @Nullable ForeignProperty settingsOf(String plugin, String id) {
        Descriptor<?> settings = Jenkins.get().getDescriptor(id);
        PluginWrapper installed = Jenkins.get().getPluginManager().getPlugin(plugin);
        if (settings == null && installed != null && installed.isActive()) {
            throw new InvalidInputException("this version of " + installed.getDisplayName() + " has no " + id + ".");
        }
        return settings == null ? null : new ForeignProperty(settings);
    }

    public static List<?> entries(Map<String, Object> values, String list) {
        return (List<?>) values.getOrDefault(list, List.of());
    }

    public static String describe(Map<?, ?> entry) {
        return entry.entrySet().stream()
                .map(pair -> pair.getKey() + ": " + pair.getValue())
                .collect(Collectors.joining("; "));
    }

    public Map<String, Object> settings() {
        return new LinkedHashMap<>(settings);
    }

    public List<Job<?, ?>> jobs() {
        return jobs;
    }

    public List<Remark> remarks() {
        List<Remark> remarks = new ArrayList<>();
        namesByRemark.forEach(
                (remark, names) -> remarks.add(new Remark(remark.kind(), remark.sentence(), List.copyOf(names))));
        return remarks;
    }

    boolean prioritySorterInUse() {
        return prioritySorterInUse;
    }

    Map<String, String> resourceByCategory() {
        return resourceByCategory;
    }

    /** Within a priority, as Jenkins has it with or without Priority Sorter. */
    void keepOrderOfArrival() {
        set("fairShare", false);
        set("buildOrder", "fifo");
        if (!before.containsKey("backfill") && !before.containsKey("upperBound") && settings.containsKey("resources")) {
            // Under Throttle, a build that waits for its category holds nobody back.
            set("backfill", "flexprio");
            set("upperBound", Keys.LARGEST_COUNT);
        }
    }

    /** Null unless it was set before the translation. */
    @Nullable
    Object had(String key) {
        return before.get(key);
    }

    void set(String key, Object value) {
        if (!value.toString().equals(settings.computeIfAbsent(key, absent -> value.toString()))) {
            say(
                    Remark.Kind.NOW,
                    "Fairlane's " + key + " stays " + settings.get(key) + ", where the import would set " + value);
        }
    }

    /** Unless the list has it, or another of its name. */
    void add(String list, Map<String, ?> entry) {
        Map<?, ?> tidy = (Map<?, ?>) entries(PolicyKeys.TOP_LEVEL.texts(Map.of(list, List.of(entry))), list)
                .get(0);
        List<Object> entries = new ArrayList<>(entries(settings, list));
        if (entries.contains(tidy)) {
            return;
        }
        if (tidy.containsKey("name")
                && entries.stream().anyMatch(other -> tidy.get("name").equals(((Map<?, ?>) other).get("name")))) {
            say(
                    Remark.Kind.NOW,
                    "Fairlane's " + list + " already have one named " + tidy.get("name")
                            + ". It stays as it is, where the import would set " + describe(tidy));
        } else {
            entries.add(tidy);
            settings.put(list, entries);
        }
    }

    void addRule(Selection selection, Map<String, ?> rest) {
        for (Map<String, String> condition : selection.conditions()) {
            Map<String, Object> rule = new LinkedHashMap<>(condition);
            rule.putAll(rest);
            add("rules", rule);
        }
    }

    void say(Remark.Kind kind, String sentence) {
        namesOf(kind, sentence);
    }

    /** The sentence ends with all names of which it is said. */
    void say(Remark.Kind kind, String sentence, String name) {
        namesOf(kind, sentence).add(name);
    }

    private Set<String> namesOf(Remark.Kind kind, String sentence) {
        return namesByRemark.computeIfAbsent(new Remark(kind, sentence, List.of()), first -> new TreeSet<>());
    }
}
