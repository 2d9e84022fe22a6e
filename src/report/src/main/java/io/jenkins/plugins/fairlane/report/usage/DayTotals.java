package io.jenkins.plugins.fairlane.report.usage;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.report.record.Reconstruction;
import io.jenkins.plugins.fairlane.report.record.RecordedRun;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleFunction;

/** The totals of one day or several, by each grouping. A task counts on the day on which it ends, and so does a build. */
public final class DayTotals {
    public static final String ALL = "all";

    /** Stands for the groups beyond the limit, since clouds make up a label for every build. */
    private static final String OTHERS = "(other)";

    private static final int MOST_GROUPS = 300;

    private final Map<Grouping, Map<String, Totals>> groups = new EnumMap<>(Grouping.class);

    /** A label expression as people read it. */
    public static String labelName(String label) {
        return label.isEmpty() || Reconstruction.ANY_AGENT.equals(label) ? "any agent" : label;
    }

    /**
     * @param runs all that is known of one build
     * @param policy gives teams and resources
     * @param dayOf the totals of the day that a time falls on
     */
    public static void addBuild(List<RecordedRun> runs, Policy policy, DoubleFunction<DayTotals> dayOf) {
        Set<Map.Entry<Grouping, String>> ofBuild = new HashSet<>();
        for (RecordedRun run : runs) {
            List<Map.Entry<Grouping, String>> own = groupsOf(run, policy);
            own.forEach(group -> dayOf.apply(run.ended()).add(group.getKey(), group.getValue(), Totals.ofRun(run)));
            ofBuild.addAll(own);
        }
        DayTotals last =
                dayOf.apply(runs.stream().mapToDouble(RecordedRun::ended).max().orElseThrow());
        Totals build = Totals.ofBuild(runs);
        ofBuild.forEach(group -> last.add(group.getKey(), group.getValue(), build));
    }

    public Map<Grouping, Map<String, Totals>> groups() {
        return Collections.unmodifiableMap(groups);
    }

    public Map<String, Totals> by(Grouping grouping) {
        return Collections.unmodifiableMap(groups.getOrDefault(grouping, Map.of()));
    }

    public DayTotals addAll(Map<Grouping, Map<String, Totals>> others) {
        others.forEach((grouping, byName) -> byName.forEach((name, totals) -> add(grouping, name, totals)));
        return this;
    }

    private void add(Grouping grouping, String name, Totals totals) {
        Map<String, Totals> byName = groups.computeIfAbsent(grouping, first -> new TreeMap<>());
        byName.merge(byName.size() < MOST_GROUPS || byName.containsKey(name) ? name : OTHERS, totals, Totals::plus);
    }

    private static List<Map.Entry<Grouping, String>> groupsOf(RecordedRun run, Policy policy) {
        TaskSpec spec = run.specUnder(policy);
        // On a cloud's agent the label is mostly one made up for that build.
        String label = Cloud.isHostName(run.agent()) ? run.agent() : labelName(run.label());
        List<Map.Entry<Grouping, String>> groups = new ArrayList<>(List.of(
                Map.entry(Grouping.FARM, ALL),
                Map.entry(Grouping.TEAM, spec.team().name()),
                Map.entry(Grouping.LABEL, label)));
        spec.resources().names().forEach(name -> groups.add(Map.entry(Grouping.RESOURCE, name)));
        return groups;
    }
}
