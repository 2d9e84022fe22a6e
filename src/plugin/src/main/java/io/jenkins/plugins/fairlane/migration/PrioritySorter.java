package io.jenkins.plugins.fairlane.migration;

import hudson.model.AllView;
import hudson.model.Descriptor;
import hudson.model.Job;
import hudson.model.View;
import io.jenkins.plugins.fairlane.controller.ForeignProperty;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.policy.Priorities;
import io.jenkins.plugins.fairlane.settings.Views;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import jenkins.model.Jenkins;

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
            String title = description.isBlank() ? "" : " " + Key.quote(description);
            sorter.addGroup(all.get(at), "Priority Sorter's group " + (at + 1) + title);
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
        members.jobs.forEach(left::remove);
        if (group.is("isUsePriorityStrategies")) {
            group.all("getPriorityStrategies")
                    .forEach(holder -> holder.all("getPriorityStrategy")
                            .forEach(strategy -> addStrategy(strategy, members, name)));
        }
        int priority = group.number("getPriority");
        proposal.addRules(members.selections, Map.of("priority", priority == -1 ? defaultPriority : inRange(priority)));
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
                    proposal.addRules(members.selections, Map.of("cause", "user", "priority", inRange(priority)));
                }
            }
            case "BuildParameterStrategy" -> {
                proposal.addRules(members.selections, Map.of("priorityParameter", strategy.text("getParameterName")));
                proposal.differ("A priority parameter above " + worst
                        + ", or a name such as high, counts in Fairlane; Priority Sorter ignores it.");
            }
            case "JobPropertyStrategy" -> {
                Map<Integer, List<Job<?, ?>>> byPriority = members.jobs.stream()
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

    /** The jobs of one of Priority Sorter's groups, and a rule's condition for them. A condition is taken only if it matches just those jobs. */
    private static final class JobGroup {
        /** A regular expression that a pattern can say too. */
        private static final Pattern PLAIN = Pattern.compile("([\\p{L}\\p{N}_ -]++|\\.\\*?+)++");

        private final List<Job<?, ?>> jobs;
        private final List<Map<String, String>> selections;

        /** @param among the jobs that no earlier group has taken */
        JobGroup(ForeignProperty strategy, Set<Job<?, ?>> among, String name, Proposal proposal) {
            List<Map<String, String>> candidates = new ArrayList<>();
            Predicate<Job<?, ?>> contains =
                    switch (strategy.type()) {
                        case "AllJobsJobInclusionStrategy" -> {
                            candidates.add(Map.of("jobs", "**"));
                            yield job -> true;
                        }
                        case "FolderBasedJobInclusionStrategy" -> ofFolder(strategy.text("getFolderName"), candidates);
                        case "ViewBasedJobInclusionStrategy" -> ofView(strategy, candidates);
                        default -> job -> ask(strategy.property(), job);
                    };
            jobs = among.stream().filter(contains).toList();
            Optional<Map<String, String>> exact = candidates.stream()
                    .filter(candidate -> matching(candidate, among).equals(jobs))
                    .findFirst();
            selections = exact.map(List::of).orElseGet(() -> Proposal.byName(jobs));
            if (exact.isEmpty()) {
                proposal.differ(
                        name + " cannot be said as a pattern, so its rule lists today's jobs. Add new ones by hand.");
            } else if (!exact.get().equals(candidates.get(0))) {
                Set<Job<?, ?>> outside = new LinkedHashSet<>(jobs);
                matching(candidates.get(0), among).forEach(outside::remove);
                outside.forEach(job -> proposal.differ(
                        name
                                + " also takes jobs outside its folder whose names merely begin alike, and so does its rule",
                        job));
            }
        }

        private static Predicate<Job<?, ?>> ofFolder(String folder, List<Map<String, String>> candidates) {
            candidates.add(Map.of("jobs", Proposal.pattern(folder) + "/**"));
            candidates.add(Map.of("jobs", Proposal.pattern(folder) + "*/**"));
            return job -> job.getFullName().startsWith(folder);
        }

        /** Asking the strategy would list the view anew for each job. For a view that is gone, it takes the primary one. */
        private static Predicate<Job<?, ?>> ofView(ForeignProperty strategy, List<Map<String, String>> candidates) {
            Optional<View> named = Views.named(strategy.text("getViewName"));
            View view = named.orElse(Jenkins.get().getPrimaryView());
            String filter = strategy.is("isUseJobFilter")
                            && !strategy.text("getJobPattern").isBlank()
                    ? strategy.text("getJobPattern")
                    : ".*";
            if (PLAIN.matcher(filter).matches()) {
                String jobs = ".*".equals(filter)
                        ? "**"
                        : "**/" + filter.replace(".*", "*").replace('.', '?');
                String path = named.isPresent() ? strategy.text("getViewName") : view.getViewName();
                candidates.add(view instanceof AllView ? Map.of("jobs", jobs) : Map.of("jobs", jobs, "view", path));
            }
            Set<String> listed = Views.jobsIn(view);
            try {
                Pattern names = Pattern.compile(filter);
                return job -> (view instanceof AllView || listed.contains(job.getFullName()))
                        && names.matcher(job.getName()).matches();
            } catch (PatternSyntaxException matchesNothing) {
                return job -> false;
            }
        }

        /** Through {@code contains(DecisionLogger, Job)}, with a logger that keeps nothing. */
        private static boolean ask(Object strategy, Job<?, ?> job) {
            try {
                Class<?> logger =
                        strategy.getClass().getClassLoader().loadClass("jenkins.advancedqueue.DecisionLogger");
                Object silent = Proxy.newProxyInstance(
                        logger.getClassLoader(), new Class<?>[] {logger}, (self, method, arguments) -> self);
                return Boolean.TRUE.equals(strategy.getClass()
                        .getMethod("contains", logger, Job.class)
                        .invoke(strategy, silent, job));
            } catch (ReflectiveOperationException failure) {
                throw new InvalidInputException("Priority Sorter does not say which jobs "
                        + strategy.getClass().getSimpleName() + " takes: " + failure);
            }
        }

        private static List<Job<?, ?>> matching(Map<String, String> selection, Set<Job<?, ?>> among) {
            Policy policy = PolicyReader.read(Map.of("rules", List.of(selection)));
            Map<String, Set<String>> views = Views.jobsIn(policy.viewNames());
            return among.stream()
                    .filter(job -> policy.rules().get(0).covers(job.getFullName(), views))
                    .toList();
        }
    }
}
