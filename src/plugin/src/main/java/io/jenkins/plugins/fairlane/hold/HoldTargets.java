package io.jenkins.plugins.fairlane.hold;

import hudson.model.Item;
import hudson.model.Job;
import hudson.model.Node;
import hudson.model.TopLevelItem;
import hudson.model.labels.LabelAtom;
import io.jenkins.plugins.fairlane.controller.ReadableItems;
import io.jenkins.plugins.fairlane.controller.TaskLabel;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Labels;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Team;
import io.jenkins.plugins.fairlane.engine.snapshot.Hold;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Finds what a hold names, as far as the current user may read it. What they may not read does not exist. */
@Restricted(NoExternalUse.class)
public final class HoldTargets {
    private HoldTargets() {}

    /**
     * The names as Jenkins spells them.
     *
     * @throws InvalidInputException if a hold on them would hold nothing
     */
    static List<String> resolve(Hold.Kind kind, String typed) {
        if (kind == Hold.Kind.JOB) {
            return List.of(item(typed)
                    .orElseThrow(() -> unknown("job or folder", typed, "Give its full name, such as web/nightly."))
                    .getFullName());
        }
        if (kind == Hold.Kind.TEAM) {
            if (!isTeam(typed)) {
                String declared = policy().teams().stream().map(Team::name).collect(Collectors.joining(", "));
                throw unknown(
                        "team",
                        typed,
                        (declared.isEmpty() ? "" : "The settings have " + declared + ". ")
                                + "A top-level folder is a team if it has jobs that belong to no other.");
            }
            return List.of(typed);
        }
        // A name may itself have commas or spaces.
        List<String> names = isLabel(typed)
                ? List.of(typed)
                : Stream.of(typed.split("\\s*,\\s*"))
                        .flatMap(part -> isLabel(part) ? Stream.of(part) : Stream.of(part.split("\\s+")))
                        .filter(name -> !name.isEmpty())
                        .distinct()
                        .toList();
        for (String name : names.isEmpty() ? List.of(typed) : names) {
            if (!isLabel(name)) {
                throw unknown(
                        kind == Hold.Kind.LABEL ? "label" : "agent or label",
                        name,
                        "Give names with commas between them, and no expression.");
            }
        }
        return names;
    }

    /** Whether anything that it names is still there. */
    public static boolean exist(Hold hold) {
        String first = hold.names().get(0);
        return switch (hold.kind()) {
            case TEAM -> isTeam(first);
            case JOB -> item(first).isPresent();
            case LABEL, AGENTS -> hold.names().stream().anyMatch(HoldTargets::isLabel);
        };
    }

    public static boolean hasReadableJob(String team) {
        Policy policy = policy();
        Predicate<Item> belongs = item -> item instanceof Job<?, ?>
                && item instanceof TopLevelItem
                && policy.teamOf(item.getFullName()).isWithin(team);
        return Jenkins.get().allItems(Item.class, belongs).iterator().hasNext();
    }

    public static Set<String> labelsOf(Node node) {
        return node.getAssignedLabels().stream().map(LabelAtom::getName).collect(Collectors.toSet());
    }

    /** A matrix's configuration is none, since its tasks are its project's. */
    private static Optional<Item> item(String fullName) {
        return ReadableItems.named(fullName).filter(TopLevelItem.class::isInstance);
    }

    private static boolean isTeam(String name) {
        return policy().teams().stream().anyMatch(team -> team.name().equals(name)) || hasReadableJob(name);
    }

    private static boolean isLabel(String name) {
        Jenkins jenkins = Jenkins.get();
        return policy().pools().stream().anyMatch(pool -> pool.name().equals(name))
                || Stream.concat(Stream.of(jenkins), jenkins.getNodes().stream())
                        .anyMatch(node -> labelsOf(node).contains(name))
                || Labels.isBare(name)
                        && !new TaskLabel(new LabelAtom(name)).clouds().isEmpty();
    }

    private static InvalidInputException unknown(String what, String name, String advice) {
        return new InvalidInputException("There is no " + what + " named " + Key.quote(name) + ". " + advice);
    }

    private static Policy policy() {
        return FairlaneSettings.get().policy();
    }
}
