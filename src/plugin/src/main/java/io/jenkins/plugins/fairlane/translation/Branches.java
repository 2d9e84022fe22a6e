package io.jenkins.plugins.fairlane.translation;

import hudson.model.Job;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jenkins.scm.api.SCMHead;
import jenkins.scm.api.metadata.PrimaryInstanceMetadataAction;
import org.jspecify.annotations.Nullable;

/** A Jenkinsfile sets its branch's properties anew in each branch, so a project's branches tell what the next will have. */
final class Branches {
    private Branches() {}

    /** Its multibranch project, as a folder; null if it is no branch. */
    static @Nullable String projectOf(Job<?, ?> job) {
        return SCMHead.HeadByItem.findHead(job) == null ? null : job.getParent().getFullName() + "/";
    }

    /** Such a branch has none of its Jenkinsfile's properties yet. */
    static boolean isUnbuilt(Job<?, ?> job) {
        return job.getNextBuildNumber() == 1 && projectOf(job) != null;
    }

    /**
     * By project, what a new branch should get: the commonest value, unless it is one branch's alone beside several without.
     *
     * @param values of the jobs that have one
     * @param what names it for the administrator
     */
    static <V> Map<String, V> usual(Map<Job<?, ?>, V> values, String what, Translation translation) {
        Map<String, List<Job<?, ?>>> byProject = new TreeMap<>();
        for (Job<?, ?> job : translation.jobs()) {
            String project = projectOf(job);
            if (project != null && (values.containsKey(job) || !isUnbuilt(job))) {
                byProject.computeIfAbsent(project, first -> new ArrayList<>()).add(job);
            }
        }
        Map<String, V> usual = new TreeMap<>();
        byProject.forEach((project, branches) -> {
            List<V> given = branches.stream()
                    .sorted(Comparator.comparing(job -> job.getAction(PrimaryInstanceMetadataAction.class) == null))
                    .filter(values::containsKey)
                    .map(values::get)
                    .toList();
            String name = branches.get(0).getParent().getFullName();
            if (given.size() > 1 || given.size() == 1 && branches.size() <= 2) {
                usual.put(project, commonest(given));
                translation.say(
                        Remark.Kind.LATER,
                        "New branches and pull requests get their project's " + what
                                + " for their first build too, which has so far started without",
                        name);
            }
            if (!given.isEmpty() && Collections.frequency(given, given.get(0)) < branches.size()) {
                translation.say(
                        Remark.Kind.LATER,
                        "These projects' branches differ in their " + what
                                + ". Today's keep their own, and a new one gets what the rule for the whole project gives, if there is one",
                        name);
            }
        });
        return usual;
    }

    /** Of equals, the first. */
    private static <V> V commonest(List<V> values) {
        Map<V, Integer> counts = new LinkedHashMap<>();
        values.forEach(value -> counts.merge(value, 1, Integer::sum));
        return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
    }
}
