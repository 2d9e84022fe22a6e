package io.jenkins.plugins.fairlane.engine.history;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The jobs of each folder, so that a new branch or pull request can start from its siblings' history. */
final class Branches {
    private static final Pattern PULL_REQUEST = Pattern.compile("[PM]R-\\d+(-\\w+)?");

    /** One of these, or a pull request, tells a multibranch project from any other folder, in Jenkins and in a file alike. */
    private static final Set<String> MAIN_BRANCHES = Set.of("main", "master", "trunk", "develop");

    /** The latest may be pull requests that have yet to reach their later stages. */
    private static final int MOST_ASKED = 10;

    private final Map<String, Folder> folders = new HashMap<>();

    /** Notes a job, as the one built last. */
    void add(String job) {
        int slash = job.lastIndexOf('/');
        if (slash > 0) {
            Folder folder = folders.computeIfAbsent(job.substring(0, slash), absent -> new Folder());
            int at = folder.jobs.lastIndexOf(job);
            if (at < 0) {
                folder.branches += isBranch(job, slash) ? 1 : 0;
            } else {
                folder.jobs.remove(at);
            }
            folder.jobs.add(job);
        }
    }

    void remove(String job) {
        int slash = job.lastIndexOf('/');
        if (slash > 0) {
            folders.computeIfPresent(job.substring(0, slash), (name, folder) -> {
                folder.branches -= folder.jobs.remove(job) && isBranch(job, slash) ? 1 : 0;
                return folder.jobs.isEmpty() ? null : folder;
            });
        }
    }

    /** The branches of the job's project that were built last, oldest first; none if it is no branch. */
    List<String> siblingsOf(String job) {
        int slash = job.lastIndexOf('/');
        Folder folder = slash > 0 && !folders.isEmpty() ? folders.get(job.substring(0, slash)) : null;
        if (folder == null || folder.branches == 0 && !isBranch(job, slash)) {
            return List.of();
        }
        return folder.jobs.subList(Math.max(0, folder.jobs.size() - MOST_ASKED), folder.jobs.size());
    }

    /** These jobs, with the siblings among them replaced by their folder and a slash, which stands for them all. */
    List<String> oneForEachProject(Collection<String> jobs) {
        Set<String> projects = new HashSet<>();
        for (String job : jobs) {
            if (job.endsWith("/") || includes(job)) {
                projects.add(folderOf(job));
            }
        }
        return jobs.stream()
                .map(job -> projects.contains(folderOf(job)) ? folderOf(job) : job)
                .distinct()
                .sorted()
                .toList();
    }

    /** Whether the job is a branch, by its own name or by its siblings'. */
    boolean includes(String job) {
        int slash = job.lastIndexOf('/');
        return slash > 0 && (isBranch(job, slash) || !siblingsOf(job).isEmpty());
    }

    static boolean isPullRequest(String job) {
        return PULL_REQUEST
                .matcher(job)
                .region(job.lastIndexOf('/') + 1, job.length())
                .matches();
    }

    /** With its slash; empty outside folders. */
    static String folderOf(String job) {
        return job.substring(0, job.lastIndexOf('/') + 1);
    }

    private static boolean isBranch(String job, int slash) {
        // Every pass asks this of each job without a history, and the pattern is slow.
        return MAIN_BRANCHES.contains(job.substring(slash + 1))
                || job.startsWith("R-", slash + 2) && isPullRequest(job);
    }

    private static final class Folder {
        private final List<String> jobs = new ArrayList<>();
        private int branches;
    }
}
