package io.jenkins.plugins.fairlane.engine.snapshot;

import io.jenkins.plugins.fairlane.engine.input.LabelExpression;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Team;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Somebody's order to start nothing of a team or a job, or on some agents, for a while.
 *
 * @param names one team, job or folder; or labels, of which an agent's name is one
 * @param movedJobs those that it paused before they were renamed or moved, and still does
 * @param from in the zone in which it was typed, as is its end
 */
public record Hold(
        long id,
        Kind kind,
        List<String> names,
        Set<String> movedJobs,
        String reason,
        String author,
        ZonedDateTime from,
        ZonedDateTime until,
        @Nullable String liftedBy) {

    public Hold {
        names = List.copyOf(names);
        movedJobs = Set.copyOf(movedJobs);
    }

    /** Of several that bind, a waiting task is told of this one. */
    public static @Nullable Hold lastToEnd(List<Hold> holds, Predicate<Hold> binds) {
        Hold last = null;
        for (Hold hold : holds) {
            if (binds.test(hold) && (last == null || hold.until.isAfter(last.until))) {
                last = hold;
            }
        }
        return last;
    }

    public boolean hasBegunAt(Instant time) {
        return !time.isBefore(from.toInstant());
    }

    public boolean hasEndedAt(Instant time) {
        return !time.isBefore(until.toInstant());
    }

    public boolean isInForceAt(Instant time) {
        return hasBegunAt(time) && !hasEndedAt(time);
    }

    public boolean pauses(Task task) {
        return pauses(task.job(), task.team());
    }

    public boolean pauses(String job, Team team) {
        return switch (kind) {
            case TEAM -> team.isWithin(names.get(0)) || movedJobs.contains(job);
            case JOB -> isWithin(job, names.get(0)) || movedJobs.contains(job);
            case LABEL, AGENTS -> false;
        };
    }

    /** It goes by an agent's labels and not by a task's, which can be spelled in many ways. */
    public boolean closes(Set<String> agentLabels) {
        return kind.closesAgents() && !Collections.disjoint(agentLabels, names);
    }

    /** Whether it closes every agent that could ever match the expression, such as one that a cloud has yet to bring. */
    public boolean closesAllOf(String label) {
        return kind.closesAgents() && LabelExpression.needsAnyOf(label, names);
    }

    public Hold lifted(Instant time, String user) {
        ZonedDateTime end = time.atZone(until.getZone());
        return new Hold(id, kind, names, movedJobs, reason, author, hasBegunAt(time) ? from : end, end, user);
    }

    /**
     * After a job or a folder has got another full name.
     *
     * @param jobs the new full names of the job, or of all in the folder
     */
    public Hold afterMove(String before, String after, List<String> jobs, Policy policy) {
        if (kind.closesAgents()) {
            return this;
        }
        UnaryOperator<String> follow = name -> isWithin(name, before) ? after + name.substring(before.length()) : name;
        boolean namesFolder =
                kind == Kind.JOB || policy.isFolderTeam(before) && policy.isFolderTeam(after) && !after.contains("/");
        Set<String> moved = new HashSet<>(movedJobs.stream().map(follow).toList());
        Hold followed = with(namesFolder ? names.stream().map(follow).toList() : names, moved);
        for (String job : jobs) {
            String former = before + job.substring(after.length());
            if (pauses(former, policy.teamOf(former)) && !followed.pauses(job, policy.teamOf(job))) {
                moved.add(job);
            }
        }
        return with(followed.names, moved);
    }

    public Hold afterAgentRename(String before, String after) {
        return kind.closesAgents()
                ? with(
                        names.stream()
                                .map(name -> name.equals(before) ? after : name)
                                .toList(),
                        movedJobs)
                : this;
    }

    private Hold with(List<String> otherNames, Set<String> otherJobs) {
        return new Hold(id, kind, otherNames, otherJobs, reason, author, from, until, liftedBy);
    }

    private static boolean isWithin(String job, String item) {
        return job.startsWith(item) && (job.length() == item.length() || job.charAt(item.length()) == '/');
    }

    /** What is held. */
    public enum Kind {
        /** With the teams below it. */
        TEAM,
        /** Or a folder, with all that is in it. */
        JOB,
        /** Its agents take nothing from the beginning on. */
        LABEL,
        /** A drain: as before a booking, they also take nothing that would still run at the beginning. */
        AGENTS;

        public boolean closesAgents() {
            return this == LABEL || this == AGENTS;
        }
    }
}
