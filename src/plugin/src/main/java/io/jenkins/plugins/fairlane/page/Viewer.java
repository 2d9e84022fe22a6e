package io.jenkins.plugins.fairlane.page;

import hudson.model.Item;
import io.jenkins.plugins.fairlane.controller.ReadableItems;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.status.TeamFolder;
import io.jenkins.plugins.fairlane.status.Activity;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;

/** What the user of the current request may know of. It remembers each answer, and serves one request. */
final class Viewer {
    private static final int MOST_NAMED = 5;
    private static final Pattern NUMBER = Pattern.compile("^.*#(\\d+)$|.*");

    private final boolean administers = Jenkins.get().hasPermission(Jenkins.ADMINISTER);
    /** Whether Run next is granted for all of Jenkins. */
    final boolean runsAnyNext = Jenkins.get().hasPermission(RunNext.PERMISSION);

    private final Map<String, Optional<Item>> items = new HashMap<>();

    boolean sees(Task task) {
        return administers || item(task.job()).isPresent();
    }

    /** Whether they may have it run next, or undo that. */
    boolean mayMove(Task task) {
        return runsAnyNext
                || !task.promoted()
                        && item(task.job())
                                .filter(job -> job.hasPermission(RunNext.PERMISSION))
                                .isPresent();
    }

    /** Null if the viewer may not read its job. */
    @Nullable
    TaskView view(@Nullable Task task) {
        if (task == null || !sees(task)) {
            return null;
        }
        Optional<Item> job = item(task.job());
        String number = NUMBER.matcher(task.build().id()).replaceFirst("$1");
        return new TaskView(
                task.job(),
                job.map(Item::getFullDisplayName).orElse(task.job()) + (number.isEmpty() ? "" : " #" + number),
                task.block(),
                job.map(item -> item.getUrl() + (number.isEmpty() ? "" : number + "/"))
                        .orElse(null));
    }

    /** Of those that the viewer may read. */
    List<TaskView> firstFew(List<Task> tasks) {
        return tasks.stream()
                .map(this::view)
                .filter(Objects::nonNull)
                .limit(MOST_NAMED)
                .toList();
    }

    /** An implicit team bears the name of a folder, which is no more public than the folder. */
    boolean knowsTeam(String name, Policy policy) {
        return administers || !policy.isFolderTeam(name) || item(name).isPresent();
    }

    /** Those that the viewer may read, with the largest amount first. */
    List<TeamFolder> busiestFolders(Map<TeamFolder, Double> amounts) {
        return amounts.keySet().stream()
                .filter(each -> each.folder() != null
                        && (administers || item(each.folder()).isPresent()))
                .sorted(Comparator.<TeamFolder, Double>comparing(amounts::get)
                        .reversed()
                        .thenComparing(each -> String.valueOf(each.folder())))
                .toList();
    }

    /** The name under which a team's figures are shown. */
    String teamName(String name, Activity.Summary activity, Policy policy) {
        return activity.teams().contains(name) && knowsTeam(name, policy) ? name : Activity.OTHER_TEAMS;
    }

    private Optional<Item> item(String fullName) {
        return items.computeIfAbsent(fullName, ReadableItems::named);
    }
}
