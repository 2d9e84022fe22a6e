package io.jenkins.plugins.fairlane.report.usage;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one job's tasks came to on one label and one kind of agent. Nothing in it depends on who shares with whom, so
 * any policy can sort it into teams and pools.
 */
public record Row(Key key, Totals totals, WeekHours hours) {

    /** One for each key. */
    static List<Row> merged(List<Row> rows) {
        Map<Key, List<Row>> byKey = new LinkedHashMap<>();
        rows.forEach(row ->
                byKey.computeIfAbsent(row.key, first -> new ArrayList<>()).add(row));
        return byKey.values().stream().map(Row::sum).toList();
    }

    Row with(Key other) {
        return other == key ? this : new Row(other, totals, hours);
    }

    private static Row sum(List<Row> alike) {
        return alike.size() == 1
                ? alike.get(0)
                : new Row(
                        alike.get(0).key,
                        Totals.sum(alike.stream().map(Row::totals).toList()),
                        WeekHours.sum(alike.stream().map(Row::hours).toList()));
    }

    /**
     * @param labels one, but for builds whose tasks had several
     * @param site null for such builds, for tasks that never started, and where the agent is not known
     */
    public record Key(
            JobName job,
            List<String> labels,
            List<String> resources,
            @Nullable Site site) {
        public Key {
            labels = List.copyOf(labels);
            resources = List.copyOf(resources);
        }

        Key of(JobName other) {
            return other.equals(job) ? this : new Key(other, labels, resources, site);
        }
    }
}
