package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The named resources of a policy. Where nothing limits one, its amount is {@link Policy#UNLIMITED}.
 *
 * @param totals for the whole farm; it has every name
 * @param perAgent for an agent to which neither its pool nor its own settings give an amount
 */
public record DeclaredResources(Amounts totals, Amounts perAgent) {
    /** Whether tasks on different agents compete for it. */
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
        return new DeclaredResources(new Amounts(Map.of(name, total)).orElse(totals), perAgent);
    }

    /** One with neither limit is only where a pool or an agent says that it is. */
    static DeclaredResources of(List<Values> entries) {
        Map<String, Long> totals = new HashMap<>();
        Map<String, Long> perAgent = new HashMap<>();
        for (Values entry : entries) {
            String name = entry.get(PolicyKeys.RESOURCE_NAME);
            int total = entry.get(PolicyKeys.TOTAL);
            totals.put(name, (long) total);
            perAgent.put(
                    name, (long) entry.get(PolicyKeys.PER_AGENT, total == Policy.UNLIMITED ? 0 : Policy.UNLIMITED));
        }
        return new DeclaredResources(new Amounts(totals), new Amounts(perAgent));
    }
}
