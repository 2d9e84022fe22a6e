package io.jenkins.plugins.fairlane.engine.scenario;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Estimates how fast each agent is from the blocks that it has in common with others. */
final class Speeds {
    private static final int ROUNDS = 20;
    /** With few binary digits, correcting a duration and playing it at that speed gives the very same time. */
    private static final double STEPS_PER_UNIT = 64;

    private static final double FASTEST = 16;

    private final Map<String, Double> byAgent = new HashMap<>();

    /** Alternates between what each block takes at normal speed and what that makes of each agent. */
    Speeds(List<RecordedRun> successes) {
        for (int round = 0; round < ROUNDS; round++) {
            Map<List<String>, Double> normal = successes.stream()
                    .collect(Collectors.groupingBy(
                            Speeds::block, Collectors.averagingDouble(run -> run.seconds() * exact(run.agent()))));
            Map<String, Double> expected = sumByAgent(successes, run -> normal.get(block(run)));
            sumByAgent(successes, RecordedRun::seconds).forEach((agent, took) -> {
                if (took > 0) {
                    byAgent.put(agent, expected.get(agent) / took);
                }
            });
        }
    }

    double of(String agent) {
        return Math.max(1, Math.round(Math.min(FASTEST, exact(agent)) * STEPS_PER_UNIT)) / STEPS_PER_UNIT;
    }

    private double exact(String agent) {
        return byAgent.getOrDefault(agent, 1.0);
    }

    private static Map<String, Double> sumByAgent(List<RecordedRun> runs, ToDoubleFunction<RecordedRun> seconds) {
        return runs.stream().collect(Collectors.groupingBy(RecordedRun::agent, Collectors.summingDouble(seconds)));
    }

    private static List<String> block(RecordedRun run) {
        return List.of(run.job(), run.block());
    }
}
