package io.jenkins.plugins.fairlane.engine.demand;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Seeded random events on a cloud whose agents come late, fail or lose their tasks. The bench fails if passes never end. */
class RandomCloudTest {
    private static final int SCENARIOS = Integer.getInteger("scenarios", 100);
    private static final int TOTAL_LOAD = 8;
    private static final List<String> LABELS = List.of("a", "b", "c", "d");

    @Test
    void shouldComeToRestKeepItsTotalLoadAndRunEveryTask() {
        for (int seed = 0; seed < SCENARIOS; seed++) {
            int same = seed;
            assertThatCode(() -> play(new Random(same))).as("seed " + seed).doesNotThrowAnyException();
        }
    }

    private static void play(Random random) {
        CloudBench bench = new CloudBench(
                2 + random.nextInt(4),
                Map.of(
                        "backfill", List.of("reserve", "flexprio", "none").get(random.nextInt(3)),
                        "upperBound", random.nextInt(3),
                        "teams", List.of(Map.of("name", "t0", "jobs", "t0/**", "maxExecutors", 2)),
                        "pools", List.of(Map.of("name", "quota", "cloud", "k8s", "totalLoad", TOTAL_LOAD))));
        Map<String, Integer> loads = new HashMap<>();
        for (int event = 0; event < 60; event++) {
            String label = LABELS.get(random.nextInt(LABELS.size()));
            switch (random.nextInt(8)) {
                case 0, 1, 2 -> {
                    String job = "t" + random.nextInt(2) + "/" + event;
                    loads.put(job, 1 + random.nextInt(6));
                    bench.queue(job, label, Map.of("load", loads.get(job), "priority", 1 + random.nextInt(3)));
                }
                case 3 -> bench.connect(label);
                case 4 -> bench.runningJobs().stream().findFirst().ifPresent(bench::finish);
                case 5 -> bench.cancel("t" + random.nextInt(2) + "/" + random.nextInt(event + 1));
                case 6 -> bench.admits = random.nextBoolean() ? any -> true : other -> other.compareTo(label) > 0;
                default -> bench.advance(1 + random.nextInt(20));
            }
            assertThat(bench.runningJobs().stream().mapToInt(loads::get).sum()).isLessThanOrEqualTo(TOTAL_LOAD);
        }

        bench.admits = any -> true;
        for (int round = 0; round < 100 && bench.waiting() > 0; round++) {
            LABELS.forEach(bench::connect);
            bench.runningJobs().forEach(bench::finish);
            bench.deleteIdle();
            bench.advance(30);
        }
        assertThat(bench.waiting()).as("tasks that never ran").isZero();
    }
}
