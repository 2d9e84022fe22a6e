package io.jenkins.plugins.fairlane.status;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Endings;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The times to result of the last day's builds.  */
@Extension
@Restricted(NoExternalUse.class)
public final class BuildResults {
    private static final double SECONDS = 24 * 3600;
    private static final int MOST_BUILDS = 50_000;

    private final Deque<Finished> latest = new ArrayDeque<>();

    public static BuildResults get() {
        return ExtensionList.lookupSingleton(BuildResults.class);
    }

    /** Oldest first. */
    public synchronized List<Finished> lastDay(double now) {
        while (!latest.isEmpty() && latest.getFirst().time() < now - SECONDS) {
            latest.removeFirst();
        }
        return List.copyOf(latest);
    }

    void add(Run<?, ?> run) {
        if (!TicketOffice.isOpen()) {
            return;
        }
        String team = FairlaneSettings.get()
                .policy()
                .teamOf(run.getParent().getFullName())
                .name()
                .intern();
        for (BuildTimes times : run.getActions(BuildTimes.class)) {
            times.timeToResult(Endings.outcomeOf(run.getResult()))
                    .ifPresent(seconds -> add(new Finished(SchedulerClock.get().now(), team, seconds)));
        }
    }

    synchronized void add(Finished build) {
        latest.addLast(build);
        if (latest.size() > MOST_BUILDS) {
            latest.removeFirst();
        }
    }

    /** A build that has come to a result. */
    public record Finished(double time, String team, double seconds) {}
}
