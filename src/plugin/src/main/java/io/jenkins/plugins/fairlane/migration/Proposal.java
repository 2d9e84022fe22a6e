package io.jenkins.plugins.fairlane.migration;

import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import hudson.PluginWrapper;
import hudson.model.Descriptor;
import hudson.model.Job;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.policy.Rule;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.settings.Views;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The settings in force, with what an import would add to them. What is already set stays, and goes first. */
@Restricted(NoExternalUse.class)
public final class Proposal {
    private static final int MOST_NAMES = 20;

    private final Map<String, Object> before = FairlaneSettings.get().toMap();
    private final Map<String, Object> settings = new LinkedHashMap<>(before);
    private final List<Job<?, ?>> jobs = Views.allJobs();
    /** Each sentence with the jobs that it is about, if it names any. */
    private final Map<String, List<String>> differences = new LinkedHashMap<>();

    Proposal() {
        PrioritySorter.addTo(this);
        Throttle.addTo(this);
    }

    /** Null if that plugin is not running. */
    static @Nullable Descriptor<?> settingsOf(String plugin, String id) {
        Descriptor<?> settings = Jenkins.get().getDescriptor(id);
        PluginWrapper installed = Jenkins.get().getPluginManager().getPlugin(plugin);
        if (settings == null && installed != null && installed.isActive()) {
            throw new InvalidInputException("this version of " + installed.getDisplayName() + " has no " + id + ".");
        }
        return settings;
    }

    public boolean isEmpty() {
        return settings.equals(before);
    }

    /** What does not carry over, or not exactly. */
    public List<String> differences() {
        List<String> sentences = new ArrayList<>();
        differences.forEach((sentence, names) ->
                sentences.add(names.isEmpty() ? sentence : sentence + ": " + Numbers.few(names, MOST_NAMES) + "."));
        return sentences;
    }

    /** Each addition in words; a rule with the jobs that it matches. */
    public List<Addition> additions() {
        List<Addition> additions = new ArrayList<>();
        Policy policy = policy();
        Map<String, Set<String>> views = Views.jobsIn(policy.viewNames());
        settings.forEach((key, value) -> {
            if (value instanceof List<?> entries) {
                for (int at = entries(before, key).size(); at < entries.size(); at++) {
                    additions.add(new Addition(
                            key,
                            describe((Map<?, ?>) entries.get(at)),
                            "rules".equals(key) ? matched(policy.rules().get(at), views) : ""));
                }
            } else if (!before.containsKey(key)) {
                additions.add(new Addition(key, value.toString(), ""));
            }
        });
        return additions;
    }

    /** The whole section, for a controller that JCasC configures. */
    public String yaml() throws IOException {
        return YAMLMapper.builder()
                .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
                .build()
                .writeValueAsString(Map.of("unclassified", Map.of("fairlane", settings)));
    }

    Map<String, Object> settings() {
        return new LinkedHashMap<>(settings);
    }

    Policy policy() {
        return PolicyReader.read(settings);
    }

    List<Job<?, ?>> jobs() {
        return jobs;
    }

    /** Whether the settings in force have that key. */
    boolean had(String key) {
        return before.containsKey(key);
    }

    void set(String key, Object value) {
        if (!value.toString().equals(settings.computeIfAbsent(key, absent -> value.toString()))) {
            differ("Fairlane's " + key + " stays " + settings.get(key) + ", where the import would set " + value + ".");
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
            differ("Fairlane's " + list + " already have one named " + tidy.get("name")
                    + ". It stays as it is, where the import would set " + describe(tidy) + ".");
        } else {
            entries.add(tidy);
            settings.put(list, entries);
        }
    }

    /** One rule for each selection of jobs. */
    void addRules(List<Map<String, String>> selections, Map<String, ?> rest) {
        for (Map<String, String> selection : selections) {
            Map<String, Object> rule = new LinkedHashMap<>(selection);
            rule.putAll(rest);
            add("rules", rule);
        }
    }

    void differ(String sentence) {
        differences.putIfAbsent(sentence, List.of());
    }

    /** The sentence ends with the names of all jobs of which it is said. */
    void differ(String sentence, Job<?, ?> job) {
        differences.computeIfAbsent(sentence, first -> new ArrayList<>()).add(job.getFullName());
    }

    /** Just these jobs, in as many selections as their names need. */
    static List<Map<String, String>> byName(Collection<Job<?, ?>> named) {
        List<StringJoiner> lists = new ArrayList<>();
        for (Job<?, ?> job : named) {
            String name = pattern(job.getFullName());
            if (lists.isEmpty() || lists.get(lists.size() - 1).length() + name.length() + 2 > Keys.LONGEST_TEXT) {
                lists.add(new StringJoiner(", "));
            }
            lists.get(lists.size() - 1).add(name);
        }
        return lists.stream().map(names -> Map.of("jobs", names.toString())).toList();
    }

    /** A comma would end the pattern. */
    static String pattern(String name) {
        return name.replace(',', '?');
    }

    private String matched(Rule rule, Map<String, Set<String>> views) {
        List<String> names = jobs.stream()
                .map(Job::getFullName)
                .filter(job -> rule.covers(job, views))
                .toList();
        return names.isEmpty() ? "no job at the moment" : Numbers.few(names, MOST_NAMES);
    }

    private static List<?> entries(Map<String, Object> values, String list) {
        return (List<?>) values.getOrDefault(list, List.of());
    }

    private static String describe(Map<?, ?> entry) {
        return entry.entrySet().stream()
                .map(pair -> pair.getKey() + ": " + pair.getValue())
                .collect(Collectors.joining("; "));
    }

    /** One line of the preview. */
    public record Addition(String key, String value, String jobs) {}
}
