package io.jenkins.plugins.fairlane.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.recording.BusyRecord;
import io.jenkins.plugins.fairlane.recording.Days;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.WithJenkins;

/** The row usage of bin/benchmark: a view of Usage under a large policy, and under none. */
@WithJenkins
class UsageBenchmark {
    private static final int RUNS_A_DAY = 35_000;
    private static final int WARM_UP_ROUNDS = 4;
    private static final int ROUNDS = 9;
    private static final int MOST_TIMES = 2;

    @Test
    void shouldCostAtMostTwiceWhatItDoesWithoutAPolicy(JenkinsRule rule) throws Exception {
        Logger.getLogger("").setLevel(Level.WARNING);
        new TestFarm(rule).awaitRebuild();
        new BusyRecord(RUNS_A_DAY).write(14);
        URL page = URI.create(rule.getURL() + "fairlane/usage/").toURL();
        double cold = millisOf(page, "acme/team");

        Samples first = new Samples();
        Samples later = new Samples();
        for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
            for (Contender contender : List.of(Contender.STOCK, Contender.FAIRLANE)) {
                boolean none = contender == Contender.STOCK;
                FairlaneSettings.get().apply(none ? Map.of() : largePolicy());
                for (Samples samples : List.of(first, later, later)) {
                    double millis = millisOf(page, none ? "<td>acme<" : "<td>team199<");
                    if (round >= 0) {
                        samples.add(contender, millis);
                    }
                }
            }
        }
        QueueBenchmark.print("usage: 200 teams, 200 rules, 35,000 runs a day. The first view after a change of policy: "
                + verdict(first) + ". Later views: " + verdict(later) + ".");

        long bytes = BusyRecord.repeatForAYear();
        URL year = URI.create(page + "?from=" + Days.today().minusDays(365)).toURL();
        QueueBenchmark.print(String.format(
                Locale.ROOT,
                "usage: the very first view takes %,.0f ms. A year's totals are %d MB; its first view takes %,.0f ms, and the next %,.0f ms.",
                cold,
                bytes >> 20,
                millisOf(year, "<td>team199<"),
                millisOf(year, "<td>team199<")));
        assertThat(Problems.get().getMessages()).isEmpty();
        assertThat(List.of(times(first), times(later))).allMatch(times -> times <= MOST_TIMES);
    }

    private static Map<String, Object> largePolicy() {
        List<Object> teams = new ArrayList<>();
        List<Object> rules = new ArrayList<>();
        for (int team = 0; team < BusyRecord.TEAMS; team++) {
            teams.add(Map.of("name", "team" + team, "jobs", "acme/team%d-*/**, **/shared-%<d/**".formatted(team)));
            rules.add(Map.of("jobs", "**/team%d-*/PR-*".formatted(team), "priority", 1 + team % 5));
        }
        return Map.of("teams", teams, "rules", rules);
    }

    /** From the request to the last byte. */
    private static double millisOf(URL page, String expected) throws IOException {
        long began = System.nanoTime();
        String html = IOUtils.toString(page, StandardCharsets.UTF_8);
        double millis = (System.nanoTime() - began) / 1e6;
        assertThat(html.contains(expected)).as(expected).isTrue();
        return millis;
    }

    private static double times(Samples samples) {
        return samples.median(Contender.FAIRLANE) / samples.median(Contender.STOCK);
    }

    private static String verdict(Samples samples) {
        return String.format(
                Locale.ROOT,
                "%,.0f ms, %.2f times the %,.0f ms with no policy (at most %d): %s",
                samples.median(Contender.FAIRLANE),
                times(samples),
                samples.median(Contender.STOCK),
                MOST_TIMES,
                times(samples) > MOST_TIMES ? "MISSED" : "holds");
    }
}
