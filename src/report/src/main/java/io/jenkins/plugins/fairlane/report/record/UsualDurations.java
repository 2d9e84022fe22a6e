package io.jenkins.plugins.fairlane.report.record;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** How long a task that never started would have run: as its block does on average, else as any task does. */
final class UsualDurations {
    private final Map<List<String>, Double> byBlock;
    private final double overall;

    UsualDurations(List<RecordedRun> done, Speeds speeds) {
        ToDoubleFunction<RecordedRun> seconds = run -> run.seconds() * speeds.of(run.agent());
        byBlock = done.stream()
                .collect(Collectors.groupingBy(UsualDurations::blockOf, Collectors.averagingDouble(seconds)));
        overall = done.stream().mapToDouble(seconds).average().orElse(0);
    }

    double of(RecordedRun run) {
        return byBlock.getOrDefault(blockOf(run), overall);
    }

    private static List<String> blockOf(RecordedRun run) {
        return List.of(run.job(), run.block());
    }
}
