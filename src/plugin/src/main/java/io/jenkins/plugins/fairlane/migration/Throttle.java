package io.jenkins.plugins.fairlane.migration;

import hudson.model.Descriptor;
import hudson.model.ItemGroup;
import hudson.model.Job;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.ForeignProperty;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.input.Labels;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Throttle's categories as named resources, and its limits on a job as maxBuilds. There, a limit of 0 is none. */
final class Throttle {
    static final String PROPERTY = "hudson.plugins.throttleconcurrents.ThrottleJobProperty";

    private static final int LONGEST_NAME = 56;

    private final Proposal proposal;
    private final Set<String> names = new HashSet<>();
    private final Map<String, String> resourceByCategory = new HashMap<>();
    private final Map<String, Map<String, Integer>> amountsByLabel = new TreeMap<>();
    private final Map<Map<String, ?>, List<Job<?, ?>>> jobsByOption = new LinkedHashMap<>();

    private Throttle(Proposal proposal) {
        this.proposal = proposal;
    }

    static void addTo(Proposal proposal) {
        Descriptor<?> settings = Proposal.settingsOf("throttle-concurrents", PROPERTY);
        if (settings == null) {
            return;
        }
        Throttle throttle = new Throttle(proposal);
        new ForeignProperty(settings).all("getCategories").forEach(throttle::addCategory);
        proposal.jobs()
                .forEach(job -> ForeignProperty.of(job, PROPERTY)
                        .filter(property -> property.is("getThrottleEnabled"))
                        .ifPresent(property -> throttle.addJob(job, property)));
        throttle.addPools();
        throttle.jobsByOption.forEach((option, jobs) -> proposal.addRules(Proposal.byName(jobs), option));
        if (!throttle.resourceByCategory.isEmpty()) {
            proposal.differ(
                    "The throttle steps in Jenkinsfiles cannot be imported. Replace each with withFairlane(resources: [NAME: 1]) before you remove Throttle.");
        }
        if (!throttle.jobsByOption.isEmpty()) {
            proposal.differ(
                    "Throttle's own limits hold as well, until you turn them off or remove it. The rules list today's throttled jobs; give a new one the Fairlane option resources or maxBuilds.");
        }
    }

    private void addCategory(ForeignProperty category) {
        List<ForeignProperty> pairs = category.all("getNodeLabeledPairs").stream()
                .filter(pair -> !pair.text("getThrottledNodeLabel").isBlank())
                .toList();
        int total = category.number("getMaxConcurrentTotal");
        int perAgent = category.number("getMaxConcurrentPerNode");
        if (total > 0 || perAgent > 0 || !pairs.isEmpty()) {
            String resource = declare(category.text("getCategoryName"), total, perAgent);
            resourceByCategory.putIfAbsent(category.text("getCategoryName"), resource);
            pairs.forEach(pair -> amountsByLabel
                    .computeIfAbsent(pair.text("getThrottledNodeLabel"), label -> new TreeMap<>())
                    .putIfAbsent(resource, orUnlimited(pair.number("getMaxConcurrentPerNodeLabeled"))));
        }
    }

    private void addJob(Job<?, ?> job, ForeignProperty property) {
        if (property.is("isLimitOneJobWithMatchingParams")) {
            proposal.differ("Throttle's limit of one build with the same parameters does not carry over", job);
        }
        if (job instanceof ItemGroup<?>
                && property.all("getMatrixOptions").stream()
                        .noneMatch(options -> options.is("isThrottleMatrixConfigurations"))) {
            proposal.differ(
                    "Throttle limits only the parent build of these matrix jobs, which takes no executor. That does not carry over",
                    job);
            return;
        }
        if (job instanceof Queue.FlyweightTask && !(job instanceof ItemGroup<?>)) {
            proposal.differ(
                    "Throttle counts these Pipelines' whole builds. Fairlane counts them only inside node, where each parallel block takes a resource of its own",
                    job);
        }
        if ("category".equals(property.text("getThrottleOption"))) {
            property.parts("getCategories", ",").stream()
                    .map(resourceByCategory::get)
                    .filter(Objects::nonNull)
                    .forEach(resource -> give(job, Map.of("resources", resource)));
        } else if ("project".equals(property.text("getThrottleOption"))) {
            int total = property.number("getMaxConcurrentTotal");
            int perAgent = property.number("getMaxConcurrentPerNode");
            if (total > 0) {
                give(job, Map.of("maxBuilds", orUnlimited(total)));
            }
            if (perAgent > 0) {
                give(job, Map.of("resources", declare("job-" + job.getFullName(), 0, perAgent)));
            }
        }
    }

    private void addPools() {
        amountsByLabel.forEach((label, amounts) -> {
            String labels = Labels.join(Stream.of(label));
            proposal.add("pools", Map.of("name", unique("throttle-" + label), "labels", labels, "resources", amounts));
        });
        if (amountsByLabel.size() > 1 || !amountsByLabel.isEmpty() && proposal.had("pools")) {
            proposal.differ(
                    "Throttle's limits for a label become pools. An agent takes its amounts from its first pool only, so check those that are in several.");
        }
    }

    private String declare(String title, int total, int perAgent) {
        String name = unique(title);
        Map<String, Object> resource = new HashMap<>(Map.of("name", name));
        if (total > 0) {
            resource.put("total", orUnlimited(total));
        }
        if (perAgent > 0 || total <= 0) {
            resource.put("perAgent", orUnlimited(perAgent));
        }
        proposal.add("resources", resource);
        return name;
    }

    /** Throttle allows any text, and tells letter cases apart. */
    private String unique(String title) {
        String word = title.toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}_.-]+", "-")
                .replaceAll("^[_.-]+|-+$", "");
        String stem = word.isEmpty()
                ? "category"
                : word.codePoints()
                        .limit(LONGEST_NAME)
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining());
        String name = stem;
        for (int number = 2; !names.add(name); number++) {
            name = stem + "-" + number;
        }
        return name;
    }

    private void give(Job<?, ?> job, Map<String, ?> option) {
        jobsByOption.computeIfAbsent(option, first -> new ArrayList<>()).add(job);
    }

    private static int orUnlimited(int limit) {
        return limit > 0 ? Math.min(limit, Keys.LARGEST_COUNT) : Keys.LARGEST_COUNT;
    }
}
