package io.jenkins.plugins.fairlane.engine.history;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one agent has done: how fast, for whom, and how reliably.
 *
 * @param lastEnd when its latest task ended
 * @param useAtLastEnd the recent use that each account's ended tasks had come to by then
 */
public record AgentHistory(
        @Nullable Double presumedAverage, List<Sample> samples, double lastEnd, RecentUse useAtLastEnd, Health health) {
    public static final int MOST_SAMPLES = 50;
    static final AgentHistory NEW = presumed(null, 0);

    static AgentHistory presumed(@Nullable Double averageSeconds, double idleSince) {
        return new AgentHistory(
                averageSeconds, List.of(), idleSince, new RecentUse(Map.of()), new Health(List.of(), 0));
    }

    /**
     * Its average execution time, corrected for the jobs that it happened to get. Null with no history.
     *
     * @param meanOfAll the mean time of all tasks anywhere
     */
    public @Nullable Double averageSeconds(double meanOfAll) {
        if (samples.isEmpty()) {
            return presumedAverage;
        }
        double here = 0;
        double anywhere = 0;
        for (Sample sample : samples) {
            here += sample.seconds();
            anywhere += sample.block().latest.value();
        }
        double learned = anywhere == 0 ? meanOfAll : here / anywhere * meanOfAll;
        return presumedAverage == null ? learned : (presumedAverage + learned * samples.size()) / (samples.size() + 1);
    }

    AgentHistory with(Health other) {
        return new AgentHistory(presumedAverage, samples, lastEnd, useAtLastEnd, other);
    }

    AgentHistory usedBy(Task task, double seconds, double now) {
        RecentUse use = useAtLastEnd.plus(task.account().name(), RecentUse.ofRun(task.load(), seconds), now - lastEnd);
        return new AgentHistory(presumedAverage, samples, now, use, health);
    }

    AgentHistory withSample(BlockHistory block, double seconds) {
        List<Sample> latest =
                new ArrayList<>(samples.subList(Math.max(0, samples.size() + 1 - MOST_SAMPLES), samples.size()));
        latest.add(new Sample(block.mean(), (float) seconds));
        return new AgentHistory(presumedAverage, latest, lastEnd, useAtLastEnd, health);
    }

    /** Samples of blocks that have been dropped are left out. */
    SavedMemory.Agent save(Map<BlockHistory.CurrentMean, Integer> positions) {
        List<SavedMemory.Sample> saved = samples.stream()
                .filter(sample -> positions.containsKey(sample.block()))
                .map(sample -> new SavedMemory.Sample(positions.get(sample.block()), sample.seconds()))
                .toList();
        return new SavedMemory.Agent(
                presumedAverage, saved, lastEnd, useAtLastEnd.byAccount(), health.failedJobs(), health.lastTried());
    }

    static AgentHistory restore(SavedMemory.Agent saved, List<BlockHistory> blocks, Branches branches) {
        List<Sample> samples = saved.samples().stream()
                .map(sample -> new Sample(blocks.get(sample.block()).mean(), sample.seconds()))
                .toList();
        Health health = new Health(branches.oneForEachProject(saved.failedJobs()), saved.lastTried());
        return new AgentHistory(
                saved.presumedAverage(), samples, saved.lastEnd(), new RecentUse(saved.useByTeam()), health);
    }

    record Sample(BlockHistory.CurrentMean block, float seconds) {}
}
