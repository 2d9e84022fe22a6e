package io.jenkins.plugins.fairlane.report.usage;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.status.TeamFolder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Whose work it was: one job, or several that were added up under a name with a star, such as {@code web/app/PR-*}.
 *
 * @param gone whether the job has been deleted, or one of the several has been deleted or has left their folder. What
 *     bears the name now then says nothing about who may see it.
 * @param team that of the several when they were added up; null if their name leads to it, as a job's does
 */
public record JobName(String name, boolean gone, @Nullable String team) {
    public JobName {
        Objects.requireNonNull(name);
    }

    public static JobName of(String name) {
        return new JobName(name, false, null);
    }

    /** Jenkins allows no star in a name. */
    public boolean standsForSeveral() {
        return name.indexOf('*') >= 0;
    }

    /** The innermost that holds it, or all of them; empty for Jenkins itself. */
    public String folder() {
        int star = name.indexOf('*');
        return name.substring(0, Math.max(0, name.lastIndexOf('/', star < 0 ? name.length() : star)));
    }

    /** As an administrator reads it. */
    public String title() {
        return gone && !standsForSeveral() ? name + " (deleted)" : name;
    }

    String teamUnder(Policy policy) {
        return team == null ? policy.teamOf(name).name() : team;
    }

    TeamFolder folderUnder(Policy policy) {
        return TeamFolder.of(teamUnder(policy), folder() + "/*", policy);
    }

    /** In the same team of that policy as before. */
    JobName addedUpAs(String several, Policy policy) {
        String own = teamUnder(policy);
        return new JobName(several, gone, own.equals(policy.teamOf(several).name()) ? null : own);
    }
}
