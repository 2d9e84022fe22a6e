package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.engine.status.TeamFolder;
import io.jenkins.plugins.fairlane.status.Activity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** How many folders get a line of their own. The busiest do. */
record FolderLimit(int inOneTeam, int inAll) {
    static final FolderLimit PAGE = new FolderLimit(6, 18);
    static final FolderLimit API = new FolderLimit(50, 50);

    /**
     * Sorts parts into lines. The last of a team, "(other)", has its further folders and its own jobs. A folder that the
     * viewer may not read is in none.
     *
     * @return for each team of which a folder is named, its lines by name, busiest first
     */
    <T> Map<String, Map<String, List<T>>> lines(
            List<T> parts, Function<T, TeamFolder> folderOf, ToDoubleFunction<T> amount, Viewer viewer) {
        Map<TeamFolder, List<T>> byFolder = parts.stream().collect(Collectors.groupingBy(folderOf));
        Map<TeamFolder, Double> amounts = new HashMap<>();
        byFolder.forEach((folder, own) ->
                amounts.put(folder, own.stream().mapToDouble(amount).sum()));
        Map<String, Map<String, List<T>>> lines = new HashMap<>();
        Map<String, List<T>> others = new HashMap<>();
        int named = 0;
        for (TeamFolder each : viewer.busiestFolders(amounts)) {
            Map<String, List<T>> ofTeam = lines.computeIfAbsent(each.team(), team -> new LinkedHashMap<>());
            if (named < inAll && ofTeam.size() < inOneTeam) {
                ofTeam.put(each.folder(), byFolder.get(each));
                named++;
            } else {
                others.computeIfAbsent(each.team(), team -> new ArrayList<>()).addAll(byFolder.get(each));
            }
        }
        lines.values().removeIf(Map::isEmpty);
        lines.forEach((team, ofTeam) -> {
            List<T> rest = new ArrayList<>(others.getOrDefault(team, List.of()));
            rest.addAll(byFolder.getOrDefault(new TeamFolder(team, null), List.of()));
            if (!rest.isEmpty()) {
                ofTeam.put(Activity.OTHER_TEAMS, rest);
            }
        });
        return lines;
    }
}
