package io.jenkins.plugins.fairlane.preemption;

import hudson.model.Actionable;
import hudson.model.BuildBadgeAction;
import hudson.model.InvisibleAction;
import hudson.model.Item;
import io.jenkins.plugins.fairlane.controller.ReadableItems;
import java.io.Serial;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Marks a build that has given way or has been given way to, in the build history and on its page. */
@Restricted(NoExternalUse.class)
public final class PreemptionBadge extends InvisibleAction implements BuildBadgeAction, Serializable {
    @Serial
    private static final long serialVersionUID = 1L;

    private static final int MOST_JOBS = 5;

    private int gaveWay;
    private int stopped;
    private String[] takerJobs = {};
    private String[] victimJobs = {};

    private PreemptionBadge() {}

    static synchronized PreemptionBadge on(Actionable holder) {
        PreemptionBadge badge = holder.getAction(PreemptionBadge.class);
        if (badge == null) {
            badge = new PreemptionBadge();
            holder.addAction(badge);
        }
        return badge;
    }

    synchronized void gaveWayTo(String job) {
        gaveWay++;
        takerJobs = with(takerJobs, job);
    }

    synchronized void stopped(String job) {
        stopped++;
        victimJobs = with(victimJobs, job);
    }

    public synchronized String getSymbol() {
        return "symbol-" + (gaveWay > 0 ? "pause-circle" : "flash") + "-outline plugin-ionicons-api";
    }

    /** What happened, naming only jobs that the current user may read. */
    public synchronized String getText() {
        List<String> sentences = new ArrayList<>();
        if (gaveWay > 0) {
            sentences.add("Gave way " + (gaveWay == 1 ? "once" : gaveWay + " times") + " to " + names(takerJobs) + ".");
        }
        if (stopped > 0) {
            sentences.add(
                    "Preempted " + (stopped == 1 ? "a task" : stopped + " tasks") + " of " + names(victimJobs) + ".");
        }
        return String.join(" ", sentences);
    }

    /** One more than is shown, which tells that there were others. */
    private static String[] with(String[] jobs, String job) {
        return Stream.concat(Stream.of(jobs), Stream.of(job))
                .distinct()
                .limit(MOST_JOBS + 1)
                .toArray(String[]::new);
    }

    private static String names(String[] jobs) {
        List<String> shown = Stream.of(jobs)
                .limit(MOST_JOBS)
                .flatMap(job -> ReadableItems.named(job).stream())
                .map(Item::getFullDisplayName)
                .toList();
        int hidden = jobs.length - shown.size();
        if (hidden == 0) {
            return String.join(", ", shown);
        }
        String others = hidden == 1 && jobs.length <= MOST_JOBS ? "another job" : "other jobs";
        return shown.isEmpty() ? others : String.join(", ", shown) + " and " + others;
    }
}
