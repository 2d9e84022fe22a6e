package io.jenkins.plugins.fairlane.report.usage;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Adds rows up until they are few enough. It gives up first what a later policy is least likely to ask for. */
final class Folding {
    /** Pull, merge and change requests, as branch sources name them. */
    private static final Pattern PULL_REQUEST = Pattern.compile("(?<=/[CMP]R-)\\d+(?=(-\\w+)?$)");

    private final int most;
    private final Policy policy;

    Folding(int most, Policy policy) {
        this.most = most;
        this.policy = policy;
    }

    List<Row> of(List<Row> rows) {
        Set<String> usual = Set.copyOf(mostUsedFirst(rows, key -> key.labels().get(0)).stream()
                .limit(DayTotals.MOST_GROUPS)
                .toList());
        List<Row> left = ifTooMany(rows, key -> keeping(key, usual::contains, label -> true));
        left = ifTooMany(
                left, key -> addedUp(key, PULL_REQUEST.matcher(key.job().name()).replaceFirst("*")));
        left = ifTooMany(left, key -> keeping(key, label -> true, key.labels()::contains));
        int deepest = left.stream()
                .mapToInt(row -> row.key().job().name().split("/").length)
                .max()
                .orElse(0);
        for (int levels = 1; levels <= deepest && left.size() > most; levels++) {
            left = smallJobsTogether(left, levels);
        }
        return ifTooMany(left, key -> keeping(key, label -> false, label -> false));
    }

    private List<Row> ifTooMany(List<Row> rows, UnaryOperator<Row.Key> change) {
        return rows.size() <= most
                ? rows
                : Row.merged(rows.stream()
                        .map(row -> row.with(change.apply(row.key())))
                        .toList());
    }

    /** Agents lose their names too. They keep whatever a pool names. */
    private Row.Key keeping(Row.Key key, Predicate<String> askedFor, Predicate<String> ofAgents) {
        Site site = key.site();
        List<String> labels = key.labels().stream()
                .map(label -> askedFor.test(label) ? label : DayTotals.OTHERS)
                .distinct()
                .toList();
        return new Row.Key(key.job(), labels, key.resources(), site == null ? null : site.keeping(ofAgents, policy));
    }

    /** Stars take the place of the last parts of their names, for as many of the jobs that used least as it takes. */
    private List<Row> smallJobsTogether(List<Row> rows, int levels) {
        Map<JobName, List<Row>> byJob =
                rows.stream().collect(Collectors.groupingBy(row -> row.key().job()));
        Set<Row.Key> keys = rows.stream().map(Row::key).collect(Collectors.toCollection(HashSet::new));
        List<JobName> jobs = new ArrayList<>(mostUsedFirst(rows, Row.Key::job));
        Collections.reverse(jobs);
        List<Row> left = new ArrayList<>();
        for (JobName job : jobs) {
            String[] path = job.name().split("/");
            if (keys.size() > most) {
                Arrays.fill(path, Math.max(0, path.length - levels), path.length, "*");
            }
            for (Row row : byJob.get(job)) {
                Row.Key key = addedUp(row.key(), String.join("/", path));
                keys.remove(row.key());
                keys.add(key);
                left.add(row.with(key));
            }
        }
        return Row.merged(left);
    }

    private Row.Key addedUp(Row.Key key, String name) {
        return name.equals(key.job().name()) ? key : key.of(key.job().addedUpAs(name, policy));
    }

    private static <T> List<T> mostUsedFirst(List<Row> rows, Function<Row.Key, T> part) {
        Map<T, Double> seconds = new LinkedHashMap<>();
        rows.forEach(row -> seconds.merge(part.apply(row.key()), row.totals().executorSeconds(), Double::sum));
        return seconds.entrySet().stream()
                .sorted(Map.Entry.<T, Double>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
    }
}
