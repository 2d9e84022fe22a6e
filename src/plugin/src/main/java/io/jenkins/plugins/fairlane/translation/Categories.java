package io.jenkins.plugins.fairlane.translation;

import hudson.model.Label;
import hudson.model.Node;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.ForeignProperty;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.input.Labels;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jenkins.model.Jenkins;

/** Throttle's categories as named resources, and their limits for labels as pools. There, a limit of 0 is none. */
final class Categories {
    private final Translation translation;
    private final UniqueNames names = new UniqueNames();
    private final Map<String, String> resourceByCategory = new HashMap<>();
    private final Map<String, Integer> totals = new HashMap<>();

    /** By resource, the amount for each label. An agent goes by the first that it has. */
    private final Map<String, Map<String, Long>> pairs = new TreeMap<>();

    Categories(List<ForeignProperty> categories, Translation translation) {
        this.translation = translation;
        // Of two with one name, Throttle goes by the last.
        Map<String, ForeignProperty> byName = new LinkedHashMap<>();
        categories.forEach(category -> byName.put(category.text("getCategoryName"), category));
        byName.remove("");
        byName.forEach(this::add);
        if (!pairs.isEmpty()) {
            addPools();
        }
    }

    static int orUnlimited(int limit) {
        return limit > 0 ? Math.min(limit, Keys.LARGEST_COUNT) : Keys.LARGEST_COUNT;
    }

    /** Of those that limit anything. */
    Map<String, String> resourceByCategory() {
        return resourceByCategory;
    }

    /** 0 if it has none. */
    int totalOf(String resource) {
        return totals.getOrDefault(resource, 0);
    }

    /** Returns the resource's name. */
    String declare(String title, int total, int perAgent) {
        String name = names.unique(title);
        Map<String, Object> resource = new HashMap<>(Map.of("name", name));
        if (total > 0) {
            resource.put("total", orUnlimited(total));
            totals.put(name, total);
        }
        if (perAgent > 0 || total <= 0) {
            resource.put("perAgent", orUnlimited(perAgent));
        }
        translation.add("resources", resource);
        return name;
    }

    private void add(String name, ForeignProperty category) {
        Map<String, Long> byLabel = new LinkedHashMap<>();
        for (ForeignProperty pair : category.all("getNodeLabeledPairs")) {
            byLabel.putIfAbsent(pair.text("getThrottledNodeLabel"), (long)
                    orUnlimited(pair.number("getMaxConcurrentPerNodeLabeled")));
        }
        byLabel.keySet().removeIf(String::isBlank);
        int total = category.number("getMaxConcurrentTotal");
        int perAgent = category.number("getMaxConcurrentPerNode");
        if (total > 0 || perAgent > 0 || !byLabel.isEmpty()) {
            String resource = declare(name, total, perAgent);
            resourceByCategory.put(name, resource);
            if (!byLabel.isEmpty()) {
                pairs.put(resource, byLabel);
            }
        }
    }

    /** An agent takes its amounts from its first pool only, so those for which no one label's will do are named first. */
    private void addPools() {
        List<String> labels = pairs.values().stream()
                .flatMap(byLabel -> byLabel.keySet().stream())
                .distinct()
                .toList();
        Map<String, Set<String>> labelsByAgent = labelsByAgent();
        Map<Map<String, Long>, List<String>> exceptions = new LinkedHashMap<>();
        labelsByAgent.forEach((agent, own) -> {
            Set<String> first = labels.stream().filter(own::contains).limit(1).collect(Collectors.toSet());
            if (!amountsFor(first).equals(amountsFor(own))) {
                exceptions
                        .computeIfAbsent(amountsFor(own), absent -> new ArrayList<>())
                        .add(agent);
            }
        });
        exceptions.forEach((amounts, agents) -> addPool("agents", agents, amounts));
        labels.forEach(label -> addPool(label, List.of(label), amountsFor(Set.of(label))));
        if (labels.size() > 1) {
            translation.say(
                    Remark.Kind.LATER,
                    "Throttle's limits for labels become pools. A new agent with several of those labels gets the limits of the first only");
        }
        if (!Jenkins.get().clouds.isEmpty()) {
            translation.say(
                    Remark.Kind.NOW,
                    "Throttle's limits for a label reach a cloud's agents only once that label's pool names the cloud");
        }
        tellOfEarlierPools(labelsByAgent);
    }

    private void tellOfEarlierPools(Map<String, Set<String>> labelsByAgent) {
        Policy policy = PolicyReader.read(translation.settings());
        labelsByAgent.forEach((agent, own) -> {
            List<Pool> pools = policy.poolsOf(own, null);
            Amounts given = pools.isEmpty() ? Amounts.NONE : pools.get(0).resources();
            if (!given.byName().entrySet().containsAll(amountsFor(own).entrySet())) {
                translation.say(
                        Remark.Kind.NOW,
                        "These agents lose Throttle's limits for their labels, since they go by a pool that Fairlane already has. Give that pool the same resources",
                        agent);
            }
        });
    }

    private void addPool(String title, List<String> labels, Map<String, Long> amounts) {
        translation.add(
                "pools",
                Map.of(
                        "name",
                        names.unique("throttle-" + title),
                        "labels",
                        Labels.join(labels.stream()),
                        "resources",
                        amounts));
    }

    private Map<String, Long> amountsFor(Set<String> labels) {
        Map<String, Long> amounts = new TreeMap<>();
        pairs.forEach((resource, byLabel) -> byLabel.forEach((label, amount) -> {
            if (labels.contains(label)) {
                amounts.putIfAbsent(resource, amount);
            }
        }));
        return amounts;
    }

    private static Map<String, Set<String>> labelsByAgent() {
        Map<String, Set<String>> labels = new TreeMap<>();
        Stream.<Node>concat(Stream.of(Jenkins.get()), Jenkins.get().getNodes().stream())
                .forEach(node -> labels.put(
                        AgentNames.of(node),
                        node.getAssignedLabels().stream().map(Label::getName).collect(Collectors.toSet())));
        return labels;
    }
}
