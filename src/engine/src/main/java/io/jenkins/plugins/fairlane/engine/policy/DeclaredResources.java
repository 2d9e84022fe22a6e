package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The named resources of a policy. Where nothing limits one, its amount is {@link Policy#UNLIMITED}.
 *
 * @param totals for the whole farm; it has every name
 * @param perAgent for an agent to which neither its pool nor its own settings give an amount
 * @param lockableLabels by resource, the label in Lockable Resources that lowers its total from snapshot to snapshot
 */
public record DeclaredResources(Amounts totals, Amounts perAgent, Map<String, String> lockableLabels) {
    public DeclaredResources(Amounts totals, Amounts perAgent) {
        this(totals, perAgent, Map.of());
    }

    /** Whether tasks on different agents compete for it. A lockableLabel gives it a total only in a snapshot. */
    public boolean hasTotal(String name) {
        return totals.of(name) != Policy.UNLIMITED;
    }

    public boolean declares(String name) {
        return totals.names().contains(name);
    }

    /** @throws InvalidInputException if any of the names is not declared */
    public void requireKnown(Amounts amounts) {
        for (String name : amounts.names()) {
            if (!declares(name)) {
                throw new InvalidInputException(
                        Amounts.KEY,
                        "unknown resource " + Key.quote(name) + "; "
                                + (totals.isEmpty()
                                        ? "the policy declares none"
                                        : "the resources are " + String.join(", ", totals.names())));
            }
        }
    }

    public DeclaredResources withTotal(String name, long total) {
        return new DeclaredResources(new Amounts(Map.of(name, total)).orElse(totals), perAgent, lockableLabels);
    }

    /** A sentence for each resource that a replay limits otherwise than Jenkins does. */
    public List<String> notesOnReplay() {
        return totals.names().stream()
                .filter(lockableLabels::containsKey)
                .map(name -> "A replay does not follow Lockable Resources, so the resource " + name
                        + (hasTotal(name) ? " always has its total." : " has no limit unless it is given a total."))
                .toList();
    }

    /** One without any limit is only where a pool or an agent says that it is. */
    static DeclaredResources of(List<Values> entries) {
        Map<String, Long> totals = new HashMap<>();
        Map<String, Long> perAgent = new HashMap<>();
        Map<String, String> labels = new HashMap<>();
        for (Values entry : entries) {
            String name = entry.get(PolicyKeys.RESOURCE_NAME);
            int total = entry.get(PolicyKeys.TOTAL);
            totals.put(name, (long) total);
            String label = entry.find(PolicyKeys.LOCKABLE_LABEL);
            if (label != null) {
                labels.put(name, label);
            }
            boolean farmWide = total != Policy.UNLIMITED || label != null;
            perAgent.put(name, (long) entry.get(PolicyKeys.PER_AGENT, farmWide ? Policy.UNLIMITED : 0));
        }
        return new DeclaredResources(new Amounts(totals), new Amounts(perAgent), Map.copyOf(labels));
    }

    /** Two resources with one label would each hand out all that it has. */
    static Values checked(Values entry, Set<String> labelsSoFar) {
        String label = entry.find(PolicyKeys.LOCKABLE_LABEL);
        if (label != null && !labelsSoFar.add(label)) {
            throw new InvalidInputException(PolicyKeys.LOCKABLE_LABEL, "another resource has the same lockableLabel");
        }
        return entry;
    }
}
