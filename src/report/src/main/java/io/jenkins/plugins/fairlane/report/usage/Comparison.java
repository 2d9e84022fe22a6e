package io.jenkins.plugins.fairlane.report.usage;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The usage of one period beside that of another, in the lines that the page and the files all have. */
public final class Comparison {
    private static final int MOST_JOBS = 20;
    private static final int MOST_FOLDERS_ON_THE_PAGE = 20;

    final Usage period;
    final Usage other;

    /** Those who used most come first. The page and the files differ in their folders, which are not among these. */
    final Map<Grouping, List<Line>> lines = new EnumMap<>(Grouping.class);

    /** Those of the jobs that used most, and of those whose tasks waited longest in all. */
    final List<Line> mostUse;

    final List<Line> mostWait;

    private final Map<Usage.Group, List<Usage.Group>> labels;

    public Comparison(Usage period, Usage other) {
        this.period = period;
        this.other = other;
        for (Grouping grouping : EnumSet.complementOf(EnumSet.of(Grouping.JOB, Grouping.FOLDER))) {
            lines.put(grouping, linesOf(grouping));
        }
        labels = shown(Grouping.LABEL);
        mostUse = firstJobs(sum -> sum.executorSeconds);
        mostWait = firstJobs(sum -> sum.waitSeconds);
        Map<String, Line> jobs = new LinkedHashMap<>();
        Stream.concat(mostUse.stream(), mostWait.stream()).forEach(line -> jobs.putIfAbsent(line.name(), line));
        lines.put(Grouping.JOB, List.copyOf(jobs.values()));
    }

    /** Why figures of either period are incomplete, in sentences. */
    public List<String> caveats() {
        List<String> sentences = new ArrayList<>(Gap.sentences(
                Stream.concat(period.gaps().stream(), other.gaps().stream()).toList()));
        Stream.of(Gap.Cause.UNKNOWN_AGENTS, Gap.Cause.UNKNOWN_WAITS)
                .filter(cause -> lines.values().stream()
                        .flatMap(List::stream)
                        .anyMatch(line -> line.now().gaps().containsKey(cause)
                                || line.then().gaps().containsKey(cause)))
                .forEach(cause ->
                        sentences.add(Character.toUpperCase(cause.words.charAt(0)) + cause.words.substring(1) + "."));
        return sentences;
    }

    /** Of the first period, for each label with a known wait in it. Those with the most waiting come first. */
    public List<WaitsByHour> waitsByHour() {
        List<WaitsByHour> all = new ArrayList<>();
        for (Line line : lines.get(Grouping.LABEL).stream()
                .sorted(Comparator.comparingDouble(
                        line -> -line.now().totals().waits().sum()))
                .toList()) {
            Usage.Group label = new Usage.Group(line.name(), "");
            WeekHours hours = period.hours(labels.get(label));
            Set<Gap.Cause> causes = new TreeSet<>(period.causesOf(Grouping.LABEL, label));
            if (line.now().totals().unknownWaits() > 0) {
                causes.add(Gap.Cause.UNKNOWN_WAITS);
            }
            if (!hours.tasks().isEmpty()) {
                all.add(new WaitsByHour(line.name(), hours, causes));
            }
        }
        return all;
    }

    /** What the files have. */
    Stream<Line> all() {
        return Stream.concat(lines.values().stream().flatMap(List::stream), linesOf(Grouping.FOLDER).stream());
    }

    List<Line> firstFolders() {
        return mostUsedFirst(Grouping.FOLDER).stream()
                .limit(MOST_FOLDERS_ON_THE_PAGE)
                .map(folder -> line(Grouping.FOLDER, folder, List.of(folder)))
                .toList();
    }

    private List<Line> linesOf(Grouping grouping) {
        List<Line> own = new ArrayList<>();
        shown(grouping).forEach((group, parts) -> own.add(line(grouping, group, parts)));
        return own;
    }

    /** Each with the groups that it stands for. Both periods have the same names, or "(other)" could not be compared. */
    private Map<Usage.Group, List<Usage.Group>> shown(Grouping grouping) {
        List<String> names = mostUsedFirst(grouping == Grouping.TEAM_POOL ? Grouping.TEAM : grouping).stream()
                .limit(DayTotals.MOST_GROUPS)
                .map(Usage.Group::name)
                .toList();
        Map<String, Integer> places = new HashMap<>();
        names.forEach(name -> places.put(name, places.size()));
        return mostUsedFirst(grouping).stream()
                .sorted(Comparator.comparingInt(group -> places.getOrDefault(group.name(), names.size())))
                .collect(Collectors.groupingBy(
                        group -> places.containsKey(group.name())
                                ? group
                                : new Usage.Group(DayTotals.OTHERS, group.pool()),
                        LinkedHashMap::new,
                        Collectors.toList()));
    }

    private List<Usage.Group> mostUsedFirst(Grouping grouping) {
        return Stream.concat(period.sums(grouping).keySet().stream(), other.sums(grouping).keySet().stream())
                .distinct()
                .sorted(Comparator.comparingDouble((Usage.Group group) -> -seconds(period, grouping, group))
                        .thenComparingDouble(group -> -seconds(other, grouping, group))
                        .thenComparing(Usage.Group::name)
                        .thenComparing(Usage.Group::pool))
                .toList();
    }

    private List<Line> firstJobs(ToDoubleFunction<Usage.Sum> amount) {
        return period.sums(Grouping.JOB).entrySet().stream()
                .filter(job -> amount.applyAsDouble(job.getValue()) > 0)
                .sorted(Comparator.comparingDouble(
                                (Map.Entry<Usage.Group, Usage.Sum> job) -> -amount.applyAsDouble(job.getValue()))
                        .thenComparing(job -> job.getKey().name()))
                .limit(MOST_JOBS)
                .map(job -> line(Grouping.JOB, job.getKey(), List.of(job.getKey())))
                .toList();
    }

    private Line line(Grouping by, Usage.Group group, List<Usage.Group> parts) {
        String pool = by == Grouping.POOL ? group.name() : group.pool();
        return new Line(by, group.name(), pool, period.figures(by, parts), other.figures(by, parts));
    }

    private static double seconds(Usage usage, Grouping grouping, Usage.Group group) {
        Usage.Sum sum = usage.sums(grouping).get(group);
        return sum == null ? 0 : sum.executorSeconds;
    }

    /** @param pool empty unless it is by pool, or by team and pool */
    record Line(Grouping by, String name, String pool, Figures now, Figures then) {}

    /** @param gaps why it is incomplete */
    public record WaitsByHour(String label, WeekHours hours, Set<Gap.Cause> gaps) {}
}
