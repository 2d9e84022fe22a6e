package io.jenkins.plugins.fairlane.dispatch;

import hudson.model.AbstractProject;
import hudson.model.Item;
import hudson.model.Job;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.ForeignProperty;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.ticket.Origin;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * What Jenkins, Throttle, Lockable Resources and Build Blocker make one queue item's start depend on. They say only
 * whether it may start now, and not whether it still may once another has. Nothing is counted here: they do that.
 *
 * @param shared names what it competes for
 * @param blockedBy matches the full names of the jobs that must not be running
 */
record ForeignLimits(Set<String> shared, List<Pattern> blockedBy) {
    private static final String THROTTLE = "hudson.plugins.throttleconcurrents.ThrottleJobProperty";
    private static final String RESOURCES = "org.jenkins.plugins.lockableresources.RequiredResourcesProperty";
    private static final String BLOCKER = "hudson.plugins.buildblocker.BuildBlockerProperty";
    private static final String FOLDER_BLOCKER = "hudson.plugins.buildblocker.BuildBlockerFolderProperty";
    private static final String CATEGORY = "category ";

    /** Stands for limits that cannot be read, which any other task's start might use up. */
    private static final ForeignLimits UNKNOWN = new ForeignLimits(Set.of(), List.of(Pattern.compile(".*")));

    static ForeignLimits of(Queue.Task task, Origin origin) {
        try {
            return read(task, origin);
        } catch (ForeignProperty.Unreadable failure) {
            Problems.warnOnce(
                    failure.getter(),
                    failure.getMessage() + " That plugin's limits still hold, but a task that has them"
                            + " preempts only while no other task is about to start.");
            return UNKNOWN;
        }
    }

    boolean isEmpty() {
        return shared.isEmpty() && blockedBy.isEmpty();
    }

    /** Whether the start of that other item, of the job with this full name, could keep this one from starting. */
    boolean isRivalledBy(ForeignLimits other, String job) {
        return !Collections.disjoint(shared, other.shared)
                || blockedBy.stream().anyMatch(jobs -> jobs.matcher(job).matches());
    }

    private static ForeignLimits read(Queue.Task task, Origin origin) {
        Set<String> shared = new HashSet<>();
        origin.throttleCategories().forEach(category -> shared.add(CATEGORY + category));
        if (!(task.getOwnerTask() instanceof Job<?, ?> own)) {
            return new ForeignLimits(shared, List.of());
        }

        Job<?, ?> root = own instanceof AbstractProject<?, ?> project ? project.getRootProject() : own;
        // A Pipeline's properties have let the build begin, and say nothing more to its blocks, but for Build
        // Blocker's.
        if (task instanceof Job) {
            String job = "job " + own.getFullName();
            if (!task.isConcurrentBuild()) {
                shared.add(job);
            }
            ForeignProperty.of(root, THROTTLE).ifPresent(throttle -> addThrottle(throttle, job, shared));
            ForeignProperty.of(root, RESOURCES).ifPresent(resources -> {
                resources.parts("getResourceNames", "\\s+").forEach(name -> shared.add("resource " + name));
                resources.parts("getLabelName", "\\s+").forEach(label -> shared.add("resources " + label));
            });
        }
        return new ForeignLimits(shared, blockersOf(root));
    }

    private static void addThrottle(ForeignProperty throttle, String job, Set<String> shared) {
        if (throttle.is("getThrottleEnabled")) {
            // Either option can also limit the job's builds with equal parameters.
            shared.add(job);
            if ("category".equals(throttle.text("getThrottleOption"))) {
                throttle.parts("getCategories", ",").forEach(category -> shared.add(CATEGORY + category));
            }
        }
    }

    /** The job's own, or else the nearest folder's. */
    private static List<Pattern> blockersOf(Job<?, ?> job) {
        for (Object holder = job; holder instanceof Item item; holder = item.getParent()) {
            Optional<ForeignProperty> blocker = ForeignProperty.of(item, item == job ? BLOCKER : FOLDER_BLOCKER)
                    .filter(property -> property.is("isUseBuildBlocker"));
            if (blocker.isPresent()) {
                return blocker.get().parts("getBlockingJobs", "\n").stream()
                        .flatMap(ForeignLimits::compile)
                        .toList();
            }
        }
        return List.of();
    }

    private static Stream<Pattern> compile(String regex) {
        try {
            return Stream.of(Pattern.compile(regex));
        } catch (PatternSyntaxException blocksNothing) {
            return Stream.empty();
        }
    }
}
