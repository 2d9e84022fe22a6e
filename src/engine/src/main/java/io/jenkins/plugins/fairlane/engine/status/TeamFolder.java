package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.policy.Account;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Under which names a job's figures are shown. The folder is that of its {@link Account}, but has Jenkins' name for it,
 * and is the same without fairShare.
 *
 * @param folder the full name of the one that holds the job; null in a declared team, and directly in a top-level folder
 */
public record TeamFolder(String team, @Nullable String folder) {
    public static TeamFolder of(Task task, Policy policy) {
        return of(task.team().name(), task.job(), policy);
    }

    public static TeamFolder of(String team, String job, Policy policy) {
        List<String> folders = foldersOf(team, job, policy);
        return new TeamFolder(team, folders.isEmpty() ? null : folders.get(folders.size() - 1));
    }

    /** Those between the team and the job, outermost first. */
    static List<String> foldersOf(String team, String job, Policy policy) {
        return policy.isFolderTeam(team) ? Account.foldersOf(job) : List.of();
    }

    /** A folder's name below its top-level folder, for where that is shown beside it. */
    public static String withinTeam(String folder) {
        return folder.substring(folder.indexOf('/') + 1);
    }
}
