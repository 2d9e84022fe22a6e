package io.jenkins.plugins.fairlane.report.text;

import io.jenkins.plugins.fairlane.engine.policy.Priorities;
import io.jenkins.plugins.fairlane.report.trial.Figures;
import io.jenkins.plugins.fairlane.report.trial.Result;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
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
    /** How many tables are about the whole farm. */
    public static final int OVERALL = 2;

    private static final List<Heading> RESULTS = List.of(
            Heading.ofTime("mean", figures -> figures.timeToResult().mean()),
                    Heading.ofTime("median", figures -> figures.timeToResult().median()),
            Heading.ofTime("95%", figures -> figures.timeToResult().p95()),
                    Heading.ofTime("longest", figures -> figures.timeToResult().max()));
    private static final List<Heading> TASKS = List.of(
            Heading.ofTime("mean wait", Figures::meanWait),
            Heading.ofTime("95% wait", Figures::p95Wait),
            Heading.ofTime("longest", Figures::maxWait),
            new Heading("slowdown", figures -> Numbers.ratio(figures.meanBoundedSlowdown())),
            Heading.ofTime("makespan", Figures::makespan),
            new Heading("compaction", figures -> Numbers.percent(figures.compaction())),
            Heading.ofTime("lost work", Figures::lostToPreemption));
    private static final Heading AGENT_HOURS =
            new Heading("agent-hours", figures -> Numbers.ratio(figures.agentHours()));

    /** Overall, then by team and by priority where there is more than one. */
    public static List<Table> of(List<Result> results) {
        boolean clouds = results.stream().anyMatch(result -> result.overall().agentHours() > 0);
        List<Heading> tasks =
                clouds ? Stream.concat(TASKS.stream(), Stream.of(AGENT_HOURS)).toList() : TASKS;
        List<Table> tables = new ArrayList<>(
                List.of(overall("Time to result of builds", RESULTS, results), overall("Tasks", tasks, results)));
        if (results.get(0).byTeam().size() > 1) {
            tables.add(grouped("Time to result by", "team", RESULTS, results, Result::byTeam, name -> name));
            tables.add(grouped("Tasks by", "team", tasks, results, Result::byTeam, name -> name));
        }
        if (results.get(0).byPriority().size() > 1) {
            tables.add(grouped("Tasks by", "priority", tasks, results, Result::byPriority, Priorities::describe));
        }
        return tables;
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

    private static Table overall(String title, List<Heading> headings, List<Result> results) {
        return new Table(
                title,
                1,
                row(headings.stream().map(Heading::text).toList(), "scheduler"),
                results.stream()
                        .map(result -> row(cells(headings, result.overall()), result.name()))
                        .toList());
    }

    private static <K> Table grouped(
            String title,
            String kind,
            List<Heading> headings,
            List<Result> results,
            Function<Result, Map<K, Figures>> groups,
            Function<K, String> naming) {
        Map<K, Figures> all = groups.apply(results.get(0));
        List<K> shown = largest(all);
        List<List<String>> rows = new ArrayList<>();
        for (K group : shown) {
            String heading = naming.apply(group);
            for (Result result : results) {
                rows.add(row(cells(headings, groups.apply(result).get(group)), heading, result.name()));
                heading = "";
            }
        }
        String cut = shown.size() < all.size() ? " (the " + shown.size() + " largest of " + all.size() + ")" : "";
        return new Table(
                title + " " + kind + cut,
                2,
                row(headings.stream().map(Heading::text).toList(), kind, "scheduler"),
                rows);
    }

    private static List<String> row(List<String> amounts, String... names) {
        return Stream.concat(Stream.of(names).map(Table::name), amounts.stream())
                .toList();
    }

    private static List<String> cells(List<Heading> headings, Figures figures) {
        int counted = RESULTS.equals(headings) ? figures.timeToResult().builds() : figures.tasks();
        return headings.stream()
                .map(heading -> counted == 0 ? "-" : heading.cell().apply(figures))
                .toList();
    }

    private record Heading(String text, Function<Figures, String> cell) {
        static Heading ofTime(String text, ToDoubleFunction<Figures> seconds) {
            return new Heading(text, figures -> Numbers.duration(seconds.applyAsDouble(figures)));
        }
    }
}
