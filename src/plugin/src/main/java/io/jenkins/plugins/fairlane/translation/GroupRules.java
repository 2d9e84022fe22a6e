package io.jenkins.plugins.fairlane.translation;

import hudson.model.Job;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Priority Sorter's groups as one list, in which the first line that matches a job ranks it. Patterns and views stand for
 * the jobs to come, and today's jobs that they would rank wrongly are named before them.
 */
final class GroupRules {
    private final List<JobGroup> groups;
    private final Ranking byDefault;
    private final Map<String, String> markByFolder;
    private final Map<String, Integer> priorityByProject;
    private final List<Line> lines = new ArrayList<>();

    /** Both maps hold what a multibranch project's branches usually give themselves. */
    GroupRules(
            List<JobGroup> groups,
            Ranking byDefault,
            Map<String, String> markByFolder,
            Map<String, Integer> priorityByProject) {
        this.groups = groups;
        this.byDefault = byDefault;
        this.markByFolder = markByFolder;
        this.priorityByProject = priorityByProject;
        for (int at = 0; at < groups.size(); at++) {
            if (groups.get(at).members.mark() == null) {
                add(groups.get(at), "");
            } else {
                addMarked(at);
            }
        }
    }

    /** @param rankings what Priority Sorter makes of each job today */
    List<Line> linesFor(Map<Job<?, ?>, Ranking> rankings) {
        List<Predicate<Job<?, ?>>> matchers =
                lines.stream().map(line -> line.selection().matcher()).toList();
        Map<Ranking, List<String>> exceptions = new LinkedHashMap<>();
        rankings.forEach((job, ranking) -> {
            int at = 0;
            while (at < lines.size() && !matchers.get(at).test(job)) {
                at++;
            }
            if (!ranking.equals(at < lines.size() ? lines.get(at).ranking() : byDefault) && !followsProject(job)) {
                exceptions.computeIfAbsent(ranking, first -> new ArrayList<>()).add(job.getFullName());
            }
        });
        List<Line> all = new ArrayList<>();
        exceptions.forEach((ranking, jobs) -> all.add(new Line(Selection.named(jobs), ranking)));
        all.addAll(lines);
        return all;
    }

    private boolean followsProject(Job<?, ?> job) {
        String project = job.getParent().getFullName() + "/";
        return (markByFolder.containsKey(project) || priorityByProject.containsKey(project)) && Branches.isUnbuilt(job);
    }

    /** The nearest mark counts, so an inner folder that has another is first offered to the later groups. */
    private void addMarked(int position) {
        String mark = groups.get(position).members.mark();
        List<String> folders = markByFolder.keySet().stream()
                .filter(folder -> marksAround(folder).anyMatch(around -> around.equals(mark)))
                .filter(folder -> groups.subList(0, position).stream()
                        .noneMatch(earlier -> markByFolder.get(folder).equals(earlier.members.mark())))
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        for (String folder : folders) {
            int at = position;
            while (at < groups.size() && !add(groups.get(at), folder)) {
                at++;
            }
            if (at == groups.size()) {
                lines.add(new Line(Selection.below(folder), byDefault));
            }
        }
    }

    /** Returns whether the group takes all that is in the folder. */
    private boolean add(JobGroup group, String folder) {
        priorityByProject.forEach((project, own) -> {
            if (group.asksForOwnPriority() && project.startsWith(folder)) {
                add(group, project, own);
            }
        });
        return add(group, folder, null).equals(Selection.below(folder));
    }

    private Selection add(JobGroup group, String folder, @Nullable Integer own) {
        Selection selection =
                group.members.within(folder, marksAround(folder).findFirst().orElse(null));
        if (!selection.patterns().isEmpty()) {
            lines.add(new Line(selection, group.ranking(own)));
        }
        return selection;
    }

    /** Its own first, and then outwards. */
    private Stream<String> marksAround(String folder) {
        return Stream.iterate(
                        folder,
                        path -> !path.isEmpty(),
                        path -> path.substring(0, path.lastIndexOf('/', path.length() - 2) + 1))
                .map(markByFolder::get)
                .filter(Objects::nonNull);
    }

    record Line(Selection selection, Ranking ranking) {}
}
