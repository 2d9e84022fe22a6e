package io.jenkins.plugins.fairlane.simulator.output;

import io.jenkins.plugins.fairlane.engine.policy.Priorities;
import io.jenkins.plugins.fairlane.simulator.trial.Figures;
import io.jenkins.plugins.fairlane.simulator.trial.Result;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Results as rows of text, for the terminal and the report alike.
 *
 * @param nameColumns how many of the leading columns are names and not amounts
 */
public record Table(String title, int nameColumns, List<String> header, List<List<String>> rows) {
    private static final int MOST_GROUPS = 25;
    private static final int LONGEST_NAME = 60;
    private static final List<String> FIGURES = List.of(
            "mean wait", "95% wait", "longest", "slowdown", "makespan", "compaction", "lost work", "agent-hours");

    /** Overall, then by team and by priority where there is more than one. */
    public static List<Table> of(List<Result> results) {
        List<Table> tables = new ArrayList<>();
        tables.add(new Table(
                "Overall",
                1,
                row(FIGURES, "scheduler"),
                results.stream()
                        .map(result -> row(cells(result.overall()), result.name()))
                        .toList()));
        if (results.get(0).byTeam().size() > 1) {
            tables.add(grouped("team", results, Result::byTeam, name -> name));
        }
        if (results.get(0).byPriority().size() > 1) {
            tables.add(grouped("priority", results, Result::byPriority, Priorities::describe));
        }
        boolean clouds = results.stream().anyMatch(result -> result.overall().agentHours() > 0);
        return clouds ? tables : tables.stream().map(Table::withoutLastColumn).toList();
    }

    /** What the figures alone would hide. */
    public static List<String> warnings(List<Result> results) {
        List<String> warnings = new ArrayList<>();
        for (Result result : results) {
            if (result.overload().starts() > 0) {
                warnings.add("Overload under " + result.name() + ": "
                        + Amounts.count(result.overload().starts(), "start")
                        + " above maxLoad, up to "
                        + Amounts.ratio(result.overload().peak())
                        + " times the limit. The replay does not slow an overloaded agent down.");
            }
            if (result.overall().unstarted() > 0) {
                warnings.add("Under " + result.name() + ", "
                        + Amounts.count(result.overall().unstarted(), "task")
                        + " never ran; the figures leave them out.");
            }
        }
        return warnings;
    }

    /** The groups with the most tasks, in the map's order. */
    public static <K> List<K> largest(Map<K, Figures> groups) {
        Set<K> largest = groups.entrySet().stream()
                .sorted(Comparator.comparingInt(group -> -group.getValue().tasks()))
                .limit(MOST_GROUPS)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        return groups.keySet().stream().filter(largest::contains).toList();
    }

    /** Users' text, cut to fit a cell and unable to steer a terminal. */
    public static String name(String text) {
        return printable(text.length() > LONGEST_NAME ? text.substring(0, LONGEST_NAME - 3) + "..." : text);
    }

    public static String printable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }

    private Table withoutLastColumn() {
        int kept = header.size() - 1;
        return new Table(
                title,
                nameColumns,
                header.subList(0, kept),
                rows.stream().map(row -> row.subList(0, kept)).toList());
    }

    private static <K> Table grouped(
            String kind, List<Result> results, Function<Result, Map<K, Figures>> groups, Function<K, String> naming) {
        Map<K, Figures> all = groups.apply(results.get(0));
        List<K> shown = largest(all);
        List<List<String>> rows = new ArrayList<>();
        for (K group : shown) {
            String heading = naming.apply(group);
            for (Result result : results) {
                rows.add(row(cells(groups.apply(result).get(group)), heading, result.name()));
                heading = "";
            }
        }
        String cut = shown.size() < all.size() ? " (the " + shown.size() + " largest of " + all.size() + ")" : "";
        return new Table("By " + kind + cut, 2, row(FIGURES, kind, "scheduler"), rows);
    }

    private static List<String> row(List<String> amounts, String... names) {
        return Stream.concat(Stream.of(names).map(Table::name), amounts.stream())
                .toList();
    }

    private static List<String> cells(Figures figures) {
        if (figures.tasks() == 0) {
            return Collections.nCopies(FIGURES.size(), "-");
        }
        return List.of(
                Amounts.duration(figures.meanWait()),
                Amounts.duration(figures.p95Wait()),
                Amounts.duration(figures.maxWait()),
                Amounts.ratio(figures.meanBoundedSlowdown()),
                Amounts.duration(figures.makespan()),
                Amounts.percent(figures.compaction()),
                Amounts.duration(figures.lostToPreemption()),
                Amounts.ratio(figures.agentHours()));
    }
}
