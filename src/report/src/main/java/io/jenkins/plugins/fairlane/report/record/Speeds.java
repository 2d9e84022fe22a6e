package io.jenkins.plugins.fairlane.report.record;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Estimates how fast each agent is from the blocks that it has in common with others. Without evidence, that is 1. */
final class Speeds {
    private static final int ROUNDS = 20;
    /** With few binary digits, correcting a duration and playing it at that speed gives the very same time. */
    private static final double STEPS_PER_UNIT = 64;

    private static final double FASTEST = 16;

    /** By so many standard errors a speed must differ from 1. */
    private static final double EVIDENCE = 3;

    private final Map<String, Double> byAgent = new HashMap<>();

    Speeds(List<RecordedRun> successes) {
        Collection<List<RecordedRun>> blocks = successes.stream()
                .filter(run -> run.seconds() > 0)
                .collect(Collectors.groupingBy(Speeds::block))
                .values();
        List<RecordedRun> comparable = blocks.stream()
                .filter(runs -> runs.stream().map(RecordedRun::agent).distinct().count() > 1)
                .flatMap(List::stream)
                .toList();
        fit(comparable);
        dropWhatChanceExplains(comparable);
    }

    double of(String agent) {
        return Math.max(1, Math.round(Math.min(FASTEST, exact(agent)) * STEPS_PER_UNIT)) / STEPS_PER_UNIT;
    }

    /** Alternates between what each block takes at normal speed and what that makes of each agent, in logarithms. */
    private void fit(List<RecordedRun> runs) {
        for (int round = 0; round < ROUNDS; round++) {
            Map<List<String>, Double> normal = logNormalSeconds(runs);
            runs.stream()
                    .collect(Collectors.groupingBy(
                            RecordedRun::agent,
                            Collectors.averagingDouble(run -> normal.get(block(run)) - Math.log(run.seconds()))))
                    .forEach((agent, logSpeed) -> byAgent.put(agent, Math.exp(logSpeed)));
        }
    }

    private void dropWhatChanceExplains(List<RecordedRun> runs) {
        Map<List<String>, Double> normal = logNormalSeconds(runs);
        double freedom = runs.size() - normal.size() - (byAgent.size() - 1);
        double squares = runs.stream()
                .mapToDouble(run -> Math.pow(logCorrected(run) - normal.get(block(run)), 2))
                .sum();
        // With few runs the scatter is itself uncertain, which widens the bound as in Student's distribution.
        double bound =
                freedom < 1 ? Double.POSITIVE_INFINITY : EVIDENCE * (1 + 4 / freedom) * Math.sqrt(squares / freedom);
        Map<String, Long> counts =
                runs.stream().collect(Collectors.groupingBy(RecordedRun::agent, Collectors.counting()));
        byAgent.entrySet()
                .removeIf(
                        speed -> Math.abs(Math.log(speed.getValue())) * Math.sqrt(counts.get(speed.getKey())) <= bound);
    }

    private Map<List<String>, Double> logNormalSeconds(List<RecordedRun> runs) {
        return runs.stream()
                .collect(Collectors.groupingBy(Speeds::block, Collectors.averagingDouble(this::logCorrected)));
    }

    private double logCorrected(RecordedRun run) {
        return Math.log(run.seconds() * exact(run.agent()));
    }

    private double exact(String agent) {
        return byAgent.getOrDefault(agent, 1.0);
    }

    private static List<String> block(RecordedRun run) {
        return List.of(run.job(), run.block());
    }
}
