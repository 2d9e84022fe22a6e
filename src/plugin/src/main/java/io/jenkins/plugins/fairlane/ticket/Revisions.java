package io.jenkins.plugins.fairlane.ticket;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Job;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.BuildFile;
import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.scm.api.SCMRevisionAction;
import jenkins.scm.api.mixin.ChangeRequestSCMRevision;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * The revisions of pull requests' builds. Jenkins can only say whether two are equivalent, so each is named by the number
 * of the first build that had it. Not for use under the queue lock, but for {@link #nameOf}.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class Revisions {
    private static final Logger LOGGER = Logger.getLogger(Revisions.class.getName());
    private static final int MOST_BUILDS = 100;
    private static final Set<String> REPEATS = Set.of("ReplayCause", "RestartDeclarativePipelineCause");

    private final Map<Run<?, ?>, String> names = Collections.synchronizedMap(new WeakHashMap<>());

    public static Revisions get() {
        return ExtensionList.lookupSingleton(Revisions.class);
    }

    /** Whether it is a pull request's build, and says of which commit. */
    public static boolean areKnownOf(Run<?, ?> run) {
        return revisionIn(run.getAction(SCMRevisionAction.class)) != null;
    }

    /**
     * Names the revisions of a build's latest siblings, and its own.
     *
     * @param running those of the job that have not ended, whose files may be out of date
     * @return by build number, in that order
     */
    public SortedMap<Integer, String> read(Job<?, ?> job, Collection<Run<?, ?>> running) {
        SortedMap<Integer, ChangeRequestSCMRevision<?>> revisions = new TreeMap<>();
        running.forEach(run -> revisions.put(run.getNumber(), revisionIn(run.getAction(SCMRevisionAction.class))));
        int next = job.getNextBuildNumber();
        for (int number = Math.max(1, next - MOST_BUILDS); number < next; number++) {
            revisions.computeIfAbsent(number, past -> stored(job, past));
        }
        SortedMap<Integer, String> byNumber = new TreeMap<>();
        revisions.forEach((number, revision) -> byNumber.put(
                number,
                revisions.headMap(number).entrySet().stream()
                        .filter(earlier -> revision.equivalent(earlier.getValue()))
                        .map(Map.Entry::getKey)
                        .findFirst()
                        .orElse(number)
                        .toString()));
        for (Run<?, ?> run : running) {
            // What it repeats lies too far back to be found, and is no new push.
            if (isRepeat(run) && String.valueOf(run.getNumber()).equals(byNumber.get(run.getNumber()))) {
                byNumber.remove(run.getNumber());
            }
            names.computeIfAbsent(run, first -> byNumber.get(run.getNumber()));
        }
        return byNumber;
    }

    @Nullable
    String nameOf(Run<?, ?> run) {
        return names.get(run);
    }

    private static boolean isRepeat(Run<?, ?> run) {
        return run.getCauses().stream()
                .anyMatch(cause -> REPEATS.contains(cause.getClass().getSimpleName()));
    }

    private static @Nullable ChangeRequestSCMRevision<?> stored(Job<?, ?> job, int number) {
        try {
            return BuildFile.read(job, number)
                    .map(file -> revisionIn(file.action(SCMRevisionAction.class)))
                    .orElse(null);
        } catch (IOException damaged) {
            LOGGER.log(Level.FINE, "A build whose file cannot be read counts as having no revision", damaged);
            return null;
        }
    }

    private static @Nullable ChangeRequestSCMRevision<?> revisionIn(@Nullable SCMRevisionAction action) {
        return action != null && action.getRevision() instanceof ChangeRequestSCMRevision<?> revision ? revision : null;
    }
}
