package io.jenkins.plugins.fairlane.report.text;

import io.jenkins.plugins.fairlane.engine.policy.Priorities;
import io.jenkins.plugins.fairlane.report.trial.Figures;
import io.jenkins.plugins.fairlane.report.trial.Result;
import io.jenkins.plugins.fairlane.report.usage.TimeStatistics;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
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
            Heading.ofTimes("mean", Figures::timeToResult, TimeStatistics::mean),
            Heading.ofTimes("median", Figures::timeToResult, TimeStatistics::median),
            Heading.ofTimes("95%", Figures::timeToResult, TimeStatistics::p95),
            Heading.ofTimes("longest", Figures::timeToResult, TimeStatistics::max));
    private static final List<Heading> TASKS = List.of(
            Heading.ofTimes("mean wait", Figures::waits, TimeStatistics::mean),
            Heading.ofTimes("95% wait", Figures::waits, TimeStatistics::p95),
            Heading.ofTimes("longest", Figures::waits, TimeStatistics::max),
            Heading.ofTasks("slowdown", Figures::meanBoundedSlowdown, Numbers::ratio),
            Heading.ofTasks("makespan", Figures::makespan, Numbers::duration),
            Heading.ofTasks("compaction", Figures::compaction, Numbers::percent),
            Heading.ofTasks("lost work", Figures::lostToPreemption, Numbers::duration));

    /** Overall, then by team and by priority where there is more than one. */
    public static List<Table> of(List<Result> results) {
        List<Heading> tasks = new ArrayList<>(TASKS);
        if (results.stream().anyMatch(result -> result.overall().agentHours() > 0)) {
            tasks.add(Heading.ofTasks("agent-hours", Figures::agentHours, Numbers::ratio));
        }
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
        return groups.keySet().stream()
                .filter(busiest(groups, MOST_GROUPS)::contains)
                .toList();
    }

    /** The one with the most tasks first. */
    public static <K> List<K> busiest(Map<K, Figures> groups, int most) {
        Comparator<K> order =
                Comparator.comparingInt(group -> -groups.get(group).tasks());
        return groups.keySet().stream().sorted(order).limit(most).toList();
    }

    /** Users' text, cut to fit a cell and unable to steer a terminal. */
    public static String name(String text) {
        return printable(text.length() > LONGEST_NAME ? text.substring(0, LONGEST_NAME - 3) + "..." : text);
    }

    public static String printable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }

    private static Table overall(String title, List<Heading> headings, List<Result> results) {
        List<List<String>> rows = results.stream()
                .map(result -> row(headings, result.overall(), result.name()))
                .toList();
        return new Table(title, 1, header(headings, "scheduler"), rows);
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
                rows.add(row(headings, groups.apply(result).get(group), heading, result.name()));
                heading = "";
            }
        }
        String cut = shown.size() < all.size() ? " (the " + shown.size() + " largest of " + all.size() + ")" : "";
        return new Table(title + " " + kind + cut, 2, header(headings, kind, "scheduler"), rows);
    }

    private static List<String> header(List<Heading> headings, String... names) {
        return Stream.concat(Stream.of(names), headings.stream().map(Heading::text))
                .toList();
    }

    private static List<String> row(List<Heading> headings, Figures figures, String... names) {
        Stream<String> amounts = headings.stream().map(heading -> heading.cell().apply(figures));
        return Stream.concat(Stream.of(names).map(Table::name), amounts).toList();
    }

    private record Heading(String text, Function<Figures, String> cell) {
        static Heading ofTimes(
                String text, Function<Figures, TimeStatistics> times, ToDoubleFunction<TimeStatistics> seconds) {
            return new Heading(
                    text,
                    times.andThen(some -> some.count() == 0 ? "-" : Numbers.duration(seconds.applyAsDouble(some))));
        }

        static Heading ofTasks(String text, ToDoubleFunction<Figures> amount, DoubleFunction<String> words) {
            return new Heading(
                    text, figures -> figures.tasks() == 0 ? "-" : words.apply(amount.applyAsDouble(figures)));
        }
    }
}
