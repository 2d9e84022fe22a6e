package io.jenkins.plugins.fairlane.preemption;

import hudson.model.Actionable;
import hudson.model.BuildBadgeAction;
import hudson.model.InvisibleAction;
import hudson.model.Queue;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.ticket.TaskState;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.io.Serial;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Marks a build that has given way or has been given way to, in the build history and on its page. */
@Restricted(NoExternalUse.class)
public final class PreemptionBadge extends InvisibleAction implements BuildBadgeAction, Serializable {
    @Serial
    private static final long serialVersionUID = 1L;

    private static final int MOST_BUILDS = 5;

    private int gaveWay;
    private int stopped;
    /** Each as an {@link OtherBuild}. */
    private String[] takerJobs = {};

    private String[] victimJobs = {};

    private PreemptionBadge() {}

    static void markBoth(Run<?, ?> victim, Ticket taker) {
        TaskState waiting = taker.state();
        boolean isBlock = taker.progress().node() != null;
        Run<?, ?> build =
                isBlock ? Run.fromExternalizableId(waiting.origin().build().id()) : null;
        on(victim)
                .gaveWayTo(
                        build == null
                                ? OtherBuild.stored(waiting.origin().job(), waiting.itemId())
                                : OtherBuild.stored(build));
        Consumer<Actionable> mark = holder -> on(holder).stopped(OtherBuild.stored(victim));
        if (build != null) {
            mark.accept(build);
        } else if (!isBlock) {
            // There is no build yet. It will get the actions of its queue item.
            StateWriter.post(() -> Optional.ofNullable(Queue.getInstance().getItem(waiting.itemId()))
                    .ifPresent(mark));
        }
    }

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

    /** What happened, naming only builds that the current user may read. */
    public String getText() {
        return sentences().stream()
                .map(sentence -> sentence.builds().stream()
                        .map(OtherBuild::name)
                        .collect(Collectors.joining(", ", sentence.opening(), sentence.ending())))
                .collect(Collectors.joining(" "));
    }

    /** Builds are looked up without its monitor, which their saving may need. */
    public List<Sentence> sentences() {
        Map<String, String[]> sides = new LinkedHashMap<>();
        synchronized (this) {
            if (gaveWay > 0) {
                sides.put("Gave way " + (gaveWay == 1 ? "once" : gaveWay + " times") + " to ", takerJobs);
            }
            if (stopped > 0) {
                sides.put("Preempted " + (stopped == 1 ? "a task" : stopped + " tasks") + " of ", victimJobs);
            }
        }
        return sides.entrySet().stream()
                .map(side -> sentence(side.getKey(), side.getValue()))
                .toList();
    }

    /** One more than is shown, which tells that there were others. */
    private static String[] with(String[] jobs, String job) {
        return Stream.concat(Stream.of(jobs), Stream.of(job))
                .distinct()
                .limit(MOST_BUILDS + 1)
                .toArray(String[]::new);
    }

    private static Sentence sentence(String opening, String[] stored) {
        List<OtherBuild> shown = Stream.of(stored)
                .limit(MOST_BUILDS)
                .flatMap(build -> OtherBuild.find(build).stream())
                .toList();
        int hidden = stored.length - shown.size();
        String others = hidden == 1 && stored.length <= MOST_BUILDS ? "another job." : "other jobs.";
        return new Sentence(opening, shown, hidden == 0 ? "." : shown.isEmpty() ? others : " and " + others);
    }

    /** With the builds between its opening and its ending. */
    public record Sentence(String opening, List<OtherBuild> builds, String ending) {}
}
