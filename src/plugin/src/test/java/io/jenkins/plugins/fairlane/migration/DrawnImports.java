package io.jenkins.plugins.fairlane.migration;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import io.jenkins.plugins.fairlane.translation.Today;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Imports seeded farms. For a longer search, run ImportTest with the system properties {@code seeds} and {@code firstSeed}. */
record DrawnImports(TestFarm farm, Switchover switchover) {
    private static final int FIRST_SEED = Integer.getInteger("firstSeed", 0);
    private static final int SEEDS = Integer.getInteger("seeds", 4);

    void assertAlikeBeforeAndAfter() throws Exception {
        int drawn = 0;
        int played = 0;
        for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
            switchover.clear();
            try (DrawnFarm drawnFarm = new DrawnFarm(farm, seed)) {
                NamedDifferences named = NamedDifferences.on(switchover.importAll());
                followAdvice(named);
                drawnFarm.grow();
                List<Request> all = drawnFarm.builds();
                List<Request> builds = withoutNamed(all, named);
                List<String> before = switchover.play(builds);
                List<String> after = switchover.withoutThePlugins(() -> switchover.play(builds));

                // Under fair queuing only the arrivals are alike, at which each build starts if its limits let it.
                int alike = named.says("fair queuing") ? builds.size() : Math.max(before.size(), after.size());
                assertThat(after.stream().limit(alike))
                        .as(
                                "seed %d: %s under %s",
                                seed, builds, FairlaneSettings.get().toMap())
                        .containsExactlyElementsOf(before.stream().limit(alike).toList());
                drawn += all.size();
                played += builds.size();
            }
        }
        assertThat(played).as("builds of which the page names no difference").isGreaterThan(drawn / 2);
    }

    /** These two differences are about every build, so the test does what their sentences say will undo them. */
    private static void followAdvice(NamedDifferences named) {
        Map<String, Object> settings = FairlaneSettings.get().toMap();
        if (named.says("set fairShare false and buildOrder fifo")) {
            assertThat(Today.of(List.of()).prioritySorterInUse()).isFalse();
            settings.putAll(Map.of("fairShare", false, "buildOrder", "fifo"));
        }
        if (named.says("set backfill flexprio and upperBound 1000000000")) {
            settings.putAll(Map.of("backfill", "flexprio", "upperBound", 1_000_000_000));
        }
        FairlaneSettings.get().apply(settings);
    }

    private static List<Request> withoutNamed(List<Request> builds, NamedDifferences named) {
        Map<String, Request> firstByJob = new HashMap<>();
        List<Request> rest = new ArrayList<>();
        for (Request build : builds) {
            if (!named.cover(build, firstByJob.getOrDefault(build.job(), build))) {
                firstByJob.putIfAbsent(build.job(), build);
                rest.add(build);
            }
        }
        return rest;
    }
}
