package io.jenkins.plugins.fairlane.migration;

import hudson.model.Descriptor;
import hudson.model.Job;
import io.jenkins.plugins.fairlane.controller.ForeignProperty;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.policy.Priorities;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Priority Sorter's job groups as rules. There the first matching group decides, and in it the first strategy that applies. */
final class PrioritySorter {
    static final String GROUPS = "jenkins.advancedqueue.PriorityConfiguration";

    private static final String PLUGIN = "PrioritySorter";
    private static final String SETTINGS = "jenkins.advancedqueue.PrioritySorterConfiguration";
    private static final String JOB_PROPERTY = "jenkins.advancedqueue.priority.strategy.PriorityJobProperty";

    private final Proposal proposal;
    private final int defaultPriority;
    private final int worst;
    /** Those that no group has taken yet. */
    private final Set<Job<?, ?>> left;
    /** Those whose own priority no group has asked for yet. */
    private final Map<Job<?, ?>, Integer> ownPriorities = new LinkedHashMap<>();

    private PrioritySorter(Proposal proposal, ForeignProperty strategy) {
        this.proposal = proposal;
        defaultPriority = inRange(strategy.number("getDefaultPriority"));
        worst = strategy.number("getNumberOfPriorities");
        left = new LinkedHashSet<>(proposal.jobs());
        left.forEach(job -> ForeignProperty.of(job, JOB_PROPERTY)
                .filter(property -> property.is("getUseJobPriority"))
                .map(property -> property.number("getPriority"))
                .filter(this::counts)
                .ifPresent(priority -> ownPriorities.put(job, priority)));
    }

    static void addTo(Proposal proposal) {
        Descriptor<?> groups = Proposal.settingsOf(PLUGIN, GROUPS);
        Descriptor<?> settings = Proposal.settingsOf(PLUGIN, SETTINGS);
        if (groups == null || settings == null) {
            return;
        }
        ForeignProperty strategy = new ForeignProperty(settings).one("getStrategy");
        PrioritySorter sorter = new PrioritySorter(proposal, strategy);
        sorter.addOrder(strategy);
        List<ForeignProperty> all = new ForeignProperty(groups).all("getJobGroups");
        for (int at = 0; at < all.size(); at++) {
            String description = all.get(at).text("getDescription");
            sorter.addGroup(
                    all.get(at),
                    "Priority Sorter's group " + (at + 1)
                            + (description.isBlank() ? "" : " " + Key.quote(description)));
        }
        for (Job<?, ?> job : sorter.ownPriorities.keySet()) {
            proposal.differ(
                    "These jobs have a priority of their own that has no effect, since their group does not ask for it, and it is left out",
                    job);
        }
    }

    private void addOrder(ForeignProperty strategy) {
        proposal.set("defaultPriority", defaultPriority);
        proposal.set("buildOrder", "fair");
        if (!proposal.had("teams")) {
            proposal.add("teams", Map.of("name", "everyone", "jobs", "**"));
        }
        proposal.differ(
                "Within a priority, builds keep their order of arrival only with buildOrder fair and a single team; even then, builds' parallel blocks take turns. Remove both later to get shortest builds first and a share for each folder.");
        if (!"AbsoluteStrategy".equals(strategy.type())) {
            proposal.differ(
                    "Priority Sorter's fair queuing between priorities does not carry over: the better priority always goes first. Teams with weights, or agingSeconds, do that job.");
        }
        if (proposal.had("rules")) {
            proposal.differ("The rules that Fairlane already has go first, and win where they set a priority.");
        }
    }

    private void addGroup(ForeignProperty group, String name) {
        JobGroup members = new JobGroup(group.one("getJobGroupStrategy"), left, name, proposal);
        members.jobs().forEach(left::remove);
        if (group.is("isUsePriorityStrategies")) {
            group.all("getPriorityStrategies")
                    .forEach(holder -> holder.all("getPriorityStrategy")
                            .forEach(strategy -> addStrategy(strategy, members, name)));
        }
        int priority = group.number("getPriority");
        members.addRules(Map.of("priority", priority == -1 ? defaultPriority : inRange(priority)));
        if (group.is("isRunExclusive")) {
            proposal.differ(
                    name
                            + " runs exclusively, which does not carry over. The option exclusive takes one agent, not the whole controller.");
        }
    }

    private void addStrategy(ForeignProperty strategy, JobGroup members, String group) {
        switch (strategy.type()) {
            case "UserIdCauseStrategy" -> {
                int priority = strategy.number("getPriority");
                if (counts(priority)) {
                    members.addRules(Map.of("cause", "user", "priority", inRange(priority)));
                }
            }
            case "BuildParameterStrategy" -> {
                members.addRules(Map.of("priorityParameter", strategy.text("getParameterName")));
                proposal.differ("A priority parameter above " + worst
                        + ", or a name such as high, counts in Fairlane; Priority Sorter ignores it.");
            }
            case "JobPropertyStrategy" -> {
                Map<Integer, List<Job<?, ?>>> byPriority = members.jobs().stream()
                        .filter(ownPriorities::containsKey)
                        .collect(Collectors.groupingBy(ownPriorities::remove, TreeMap::new, Collectors.toList()));
                byPriority.forEach((priority, jobs) ->
                        proposal.addRules(Proposal.byName(jobs), Map.of("priority", inRange(priority))));
                proposal.differ(
                        "Jobs' own priorities become rules, which do not follow a later change or a new name. From now on, use the job's Fairlane option priority.");
            }
            case "UpstreamCauseStrategy" ->
                proposal.differ(
                        group
                                + " takes the upstream build's priority. In Fairlane a build inherits that only while a Pipeline waits for it.");
            default -> proposal.differ(group + " has a " + strategy.type() + ", which does not carry over.");
        }
    }

    private boolean counts(int priority) {
        return priority > 0 && priority <= worst;
    }

    private static int inRange(int priority) {
        return Math.max(Priorities.BEST, Math.min(Priorities.WORST, priority));
    }
}
