package io.jenkins.plugins.fairlane.migration;

import hudson.model.AllView;
import hudson.model.Job;
import hudson.model.View;
import io.jenkins.plugins.fairlane.controller.ForeignProperty;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.settings.Views;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import jenkins.model.Jenkins;

/** The jobs of one of Priority Sorter's groups, and a rule's condition for them. A condition is taken only if it matches just those jobs. */
final class JobGroup {
    /** A regular expression that a pattern can say too. */
    private static final Pattern PLAIN = Pattern.compile("([\\p{L}\\p{N}_ -]++|\\.\\*?+)++");

    private final Proposal proposal;
    private final List<Job<?, ?>> jobs;
    private final List<Map<String, String>> selections;

    /** @param among the jobs that no earlier group has taken */
    JobGroup(ForeignProperty strategy, Set<Job<?, ?>> among, String name, Proposal proposal) {
        this.proposal = proposal;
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
                    name + " also takes jobs outside its folder whose names merely begin alike, and so does its rule",
                    job));
        }
    }

    List<Job<?, ?>> jobs() {
        return jobs;
    }

    void addRules(Map<String, ?> rest) {
        proposal.addRules(selections, rest);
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
        String filter =
                strategy.is("isUseJobFilter") && !strategy.text("getJobPattern").isBlank()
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
            Class<?> logger = strategy.getClass().getClassLoader().loadClass("jenkins.advancedqueue.DecisionLogger");
            Object silent = Proxy.newProxyInstance(
                    logger.getClassLoader(), new Class<?>[] {logger}, (self, method, arguments) -> self);
            return Boolean.TRUE.equals(
                    strategy.getClass().getMethod("contains", logger, Job.class).invoke(strategy, silent, job));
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
