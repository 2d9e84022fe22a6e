package io.jenkins.plugins.fairlane.translation;

import hudson.model.ListView;
import io.jenkins.plugins.fairlane.controller.ForeignProperty;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.settings.Views;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * What Jenkins, Priority Sorter and Throttle do while Fairlane only observes, whatever its own settings say.
 *
 * @param policy orders and limits as they do, and is read from the settings
 * @param throttle Throttle's limits alone, which hold under any policy until it is removed
 * @param differences where a replay of the policy cannot be exact
 */
@Restricted(NoExternalUse.class)
public record Today(
        Map<String, Object> settings,
        Policy policy,
        boolean prioritySorterInUse,
        Map<String, Object> throttleSettings,
        Policy throttle,
        Map<String, String> resourceByCategory,
        List<String> differences) {

    /**
     * As SYSTEM, and not under the queue lock.
     *
     * @param recordedJobs full names, also of jobs that are gone
     * @throws InvalidInputException if a plugin cannot be read
     */
    public static Today of(Collection<String> recordedJobs) {
        try {
            return of(Translation.onto(Map.of()), recordedJobs);
        } catch (ForeignProperty.Unreadable fault) {
            throw new InvalidInputException(String.valueOf(fault.getMessage()));
        }
    }

    private static Today of(Translation translation, Collection<String> recordedJobs) {
        translation.keepOrderOfArrival();
        Map<String, Object> settings = translation.settings();
        Map<String, Object> limits = new LinkedHashMap<>(settings);
        limits.keySet().retainAll(List.of("resources", "pools"));
        List<?> limiting = Translation.entries(settings, "rules").stream()
                .filter(rule -> !Collections.disjoint(((Map<?, ?>) rule).keySet(), List.of("resources", "maxBuilds")))
                .toList();
        if (!limiting.isEmpty()) {
            limits.put("rules", limiting);
        }
        Set<String> gone = new TreeSet<>(recordedJobs);
        translation.jobs().forEach(job -> gone.remove(job.getFullName()));
        Map<String, List<String>> branches = new HashMap<>();
        translation
                .jobs()
                .forEach(job -> Optional.ofNullable(Branches.projectOf(job))
                        .ifPresent(project -> branches.computeIfAbsent(project, first -> new ArrayList<>())
                                .add(job.getFullName())));
        if (translation.prioritySorterInUse() || !limits.isEmpty()) {
            gone.stream()
                    .filter(job -> !branches.containsKey(folderOf(job)))
                    .forEach(job -> translation.say(
                            Remark.Kind.NOW,
                            "These jobs are gone, and so is any priority or limit that was set on them",
                            job));
        }
        Policy policy = PolicyReader.read(settings);
        Map<String, Set<String>> views = Views.jobsIn(policy.viewNames());
        views.replaceAll((path, listed) -> withGone(path, listed, gone, branches));
        return new Today(
                settings,
                policy.withViews(views),
                translation.prioritySorterInUse(),
                limits,
                PolicyReader.read(limits),
                translation.resourceByCategory(),
                translation.remarks().stream()
                        .filter(remark -> remark.kind() == Remark.Kind.NOW)
                        .map(Remark::text)
                        .toList());
    }

    public boolean throttleInUse() {
        return !throttleSettings.isEmpty();
    }

    /** A view that has an expression lists by that. Another is taken to have listed a branch if it lists all its siblings. */
    private static Set<String> withGone(
            String path, Set<String> listed, Set<String> gone, Map<String, List<String>> branches) {
        Predicate<String> wouldList =
                job -> branches.containsKey(folderOf(job)) && listed.containsAll(branches.get(folderOf(job)));
        if (Views.named(path).orElse(null) instanceof ListView view && view.getIncludeRegex() != null) {
            wouldList = Pattern.compile(view.getIncludeRegex())
                    .asMatchPredicate()
                    .and(job -> view.isRecurse() || folderOf(job).isEmpty());
        }
        return Stream.concat(listed.stream(), gone.stream().filter(wouldList)).collect(Collectors.toSet());
    }

    private static String folderOf(String job) {
        return job.substring(0, job.lastIndexOf('/') + 1);
    }
}
