package io.jenkins.plugins.fairlane.report.text;

import io.jenkins.plugins.fairlane.engine.policy.Priorities;
import io.jenkins.plugins.fairlane.report.trial.Figures;
import io.jenkins.plugins.fairlane.report.trial.Result;
import io.jenkins.plugins.fairlane.report.trial.Results;
import io.jenkins.plugins.fairlane.report.trial.Role;
import io.jenkins.plugins.fairlane.report.usage.TimeStatistics;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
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
    private static final String CUT = "...";
    /** How many tables are about the whole farm. */
    public static final int OVERALL = 2;

    /** Follows a figure that comes from incomplete data. */
    public static final String INCOMPLETE = "*";

    private static final Heading MEAN = Heading.ofTimes("mean", Figures::timeToResult, TimeStatistics::mean);
    private static final List<Heading> RESULTS = List.of(
            Heading.ofTimes("median", Figures::timeToResult, TimeStatistics::median),
            Heading.ofTimes("95%", Figures::timeToResult, TimeStatistics::p95),
            Heading.ofTimes("longest", Figures::timeToResult, TimeStatistics::max),
            Heading.of("builds", figures -> Numbers.count(figures.builds())));
    private static final List<Heading> TASKS = List.of(
            Heading.ofTimes("mean wait", Figures::waits, TimeStatistics::mean),
            Heading.ofTimes("95% wait", Figures::waits, TimeStatistics::p95),
            Heading.ofTimes("longest", Figures::waits, TimeStatistics::max),
            Heading.ofTasks("slowdown", Figures::meanBoundedSlowdown, Numbers::ratio),
            Heading.ofTasks("makespan", Figures::makespan, Numbers::duration),
            Heading.ofTasks("compaction", Figures::compaction, Numbers::percent),
            Heading.ofTasks("lost work", Figures::lostToPreemption, Numbers::duration)
                    .onlyOfReplays());

    /** Overall, then by team, folder and priority where there is more than one. */
    public static List<Table> of(Results results) {
        List<Result> rows = results.rows();
        List<Heading> tasks = new ArrayList<>(TASKS);
        if (rows.stream().anyMatch(result -> result.overall().agentHours() > 0)) {
            tasks.add(Heading.ofTasks("agent-hours", Figures::agentHours, Numbers::ratio));
        }
        if (rows.stream().anyMatch(result -> result.overall().unstarted() > 0)) {
            tasks.add(Heading.of("not started", figures -> Numbers.count(figures.unstarted())));
        }
        List<Table> tables = new ArrayList<>(List.of(
                overall("Time to result of builds", ofBuilds(results, results.hasCosts()), rows),
                overall("Tasks", tasks, rows)));
        tables.addAll(byName("team", Result::byTeam, results, tasks));
        tables.addAll(byName("folder", Result::byFolder, results, tasks));
        if (rows.get(0).byPriority().size() > 1) {
            tables.add(grouped("Tasks by", "priority", tasks, rows, Result::byPriority, Priorities::describe));
        }
        return tables;
    }

    public static String marked(String figure, boolean incomplete) {
        return incomplete && !figure.isEmpty() ? figure + INCOMPLETE : figure;
    }

    /** A group's gain or loss in a row, or why it has none. */
    public static String change(Results results, Result row, Function<Result, Figures> group) {
        if (row == results.asIs()) {
            return results.isAgainstToday() ? "today" : "baseline";
        }
        if (results.isFlattering(row, group)) {
            int unrun = group.apply(row).unrun();
            int killed = results.moreKilled(row, group);
            return unrun > 0
                    ? Numbers.count(unrun) + " never ran"
                    : killed > 0 ? Numbers.count(killed) + " more killed" : "not comparable";
        }
        return marked(Numbers.change(results.change(row, group)), results.isIncomplete(row, group));
    }

    private static List<Heading> ofBuilds(Results results, boolean withCosts) {
        List<Heading> headings = new ArrayList<>(List.of(MEAN));
        if (results.replayed().size() > 1) {
            headings.add(new Heading("change", (row, group) -> change(results, row, group)));
        }
        if (results.hasKills()) {
            headings.add(Heading.of("killed", figures -> Numbers.count(figures.killed())));
        }
        if (withCosts) {
            headings.add(new Heading("extra cost", (row, group) -> cost(row)));
        }
        headings.addAll(RESULTS);
        return headings;
    }

    private static String cost(Result row) {
        double cost = row.extraCost();
        if (Double.isNaN(cost)) {
            return row.comparable() ? "no price" : "";
        }
        return cost == 0
                ? ""
                : marked(
                        (cost > 0 ? "+" : "") + Numbers.ratio(cost),
                        row.overall().incomplete());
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

    /** Users' text, unable to steer a terminal. It is cut in the middle to fit a cell, since names often differ at the end. */
    public static String name(String text) {
        if (text.codePointCount(0, text.length()) <= LONGEST_NAME) {
            return printable(text);
        }
        int kept = (LONGEST_NAME - CUT.length()) / 2;
        return printable(text.substring(0, text.offsetByCodePoints(0, kept))
                + CUT
                + text.substring(text.offsetByCodePoints(text.length(), -kept)));
    }

    public static String printable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }

    private static Table overall(String title, List<Heading> headings, List<Result> results) {
        List<List<String>> rows = results.stream()
                .map(result -> row(headings, result, Result::overall, result.name()))
                .toList();
        return new Table(title, 1, header(headings, "scheduler"), rows);
    }

    private static List<Table> byName(
            String kind, Function<Result, Map<String, Figures>> groups, Results results, List<Heading> tasks) {
        List<Result> rows = results.rows();
        return groups.apply(rows.get(0)).size() < 2
                ? List.of()
                : List.of(
                        grouped("Time to result by", kind, ofBuilds(results, false), rows, groups, name -> name),
                        grouped("Tasks by", kind, tasks, rows, groups, name -> name));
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
                rows.add(row(
                        headings,
                        result,
                        any -> groups.apply(any).getOrDefault(group, Figures.NONE),
                        heading,
                        result.name()));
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

    private static List<String> row(
            List<Heading> headings, Result result, Function<Result, Figures> group, String... names) {
        Stream<String> amounts = headings.stream().map(heading -> heading.cell().apply(result, group));
        return Stream.concat(Stream.of(names).map(Table::name), amounts).toList();
    }

    /** @param cell is given the row, and what picks the group's figures from any row */
    private record Heading(String text, BiFunction<Result, Function<Result, Figures>, String> cell) {
        static Heading of(String text, Function<Figures, String> words) {
            return new Heading(
                    text,
                    (row, group) -> marked(
                            words.apply(group.apply(row)), group.apply(row).incomplete()));
        }

        /** For what a record's scenario leaves out. */
        Heading onlyOfReplays() {
            return new Heading(text, (row, group) -> row.role() == Role.RECORDED ? "-" : cell.apply(row, group));
        }

        static Heading ofTimes(
                String text, Function<Figures, TimeStatistics> times, ToDoubleFunction<TimeStatistics> seconds) {
            return of(
                    text,
                    times.andThen(some -> some.count() == 0 ? "-" : Numbers.duration(seconds.applyAsDouble(some))));
        }

        static Heading ofTasks(String text, ToDoubleFunction<Figures> amount, DoubleFunction<String> words) {
            return of(text, figures -> figures.tasks() == 0 ? "-" : words.apply(amount.applyAsDouble(figures)));
        }
    }
}
