package io.jenkins.plugins.fairlane.preemption;

import hudson.model.Job;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.BuildFile;
import io.jenkins.plugins.fairlane.controller.ReadableItems;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * The other side of a preemption, as a badge stores it: "job#number@mark". The mark tells the build from a namesake: its time, or its queue id if it was still queued. Earlier versions stored only the job.
 *
 * @param url below Jenkins' root
 */
@Restricted(NoExternalUse.class)
public record OtherBuild(String name, String url) {
    /** A build that was still queued got one of the next numbers. */
    private static final int MOST_NUMBERS = 20;

    private static final Pattern STORED = Pattern.compile("(.*)#(\\d+)@(-?\\d+)");

    static String stored(Run<?, ?> build) {
        return build.getParent().getFullName() + "#" + build.getNumber() + "@" + build.getTimeInMillis();
    }

    static String stored(String jobName, long queueId) {
        Job<?, ?> job = Jenkins.get().getItemByFullName(jobName, Job.class);
        return job == null
                ? jobName
                : job.getFullName() + "#" + Math.max(1, job.getNextBuildNumber() - 1) + "@" + queueId;
    }

    /** Empty if it is gone, or the current user may not read it. */
    static Optional<OtherBuild> find(String stored) {
        Matcher parts = STORED.matcher(stored);
        boolean isBuild = parts.matches();
        List<Job<?, ?>> jobs = FormerNames.get().sinceHeldBy(isBuild ? parts.group(1) : stored).stream()
                .flatMap(name -> ReadableItems.named(name).stream())
                .filter(Job.class::isInstance)
                .<Job<?, ?>>map(Job.class::cast)
                .toList();
        return jobs.stream()
                .filter(job -> isBuild)
                .flatMap(job -> marked(job, Integer.parseInt(parts.group(2)), Long.parseLong(parts.group(3))).stream())
                .findFirst()
                .or(() -> jobs.stream().findFirst().map(job -> new OtherBuild(job.getFullDisplayName(), job.getUrl())));
    }

    /** It loads no build, which could resume one. */
    private static Optional<OtherBuild> marked(Job<?, ?> job, int first, long mark) {
        return BuildFile.running().stream()
                .filter(run -> run.getParent() == job && run.getNumber() >= first)
                .filter(run -> run.getTimeInMillis() == mark || run.getQueueId() == mark)
                .findFirst()
                .map(run -> new OtherBuild(run.getFullDisplayName(), run.getUrl()))
                .or(() -> IntStream.range(first, Math.min(first + MOST_NUMBERS, job.getNextBuildNumber()))
                        .mapToObj(number -> onDisk(job, number, mark))
                        .flatMap(Optional::stream)
                        .findFirst());
    }

    private static Optional<OtherBuild> onDisk(Job<?, ?> job, int number, long mark) {
        try {
            return BuildFile.read(job, number)
                    .filter(build -> build.scheduledMillis() == mark || build.queueId() == mark)
                    .map(build -> new OtherBuild(
                            job.getFullDisplayName() + " " + build.displayName(), job.getUrl() + number + "/"));
        } catch (IOException | NumberFormatException damage) {
            return Optional.empty();
        }
    }
}
