package io.jenkins.plugins.fairlane.engine.history;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one agent has done: how fast, for whom, and how reliably. */
public final class AgentHistory {
    public static final int MOST_SAMPLES = 50;

    private final Deque<Sample> samples = new ArrayDeque<>();
    private final RecentUse use = new RecentUse();
    private final Health health = new Health();
    private @Nullable Double presumedAverage;
    private double lastEnd;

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
            anywhere += sample.block().value();
        }
        double learned = anywhere == 0 ? meanOfAll : here / anywhere * meanOfAll;
        return presumedAverage == null ? learned : (presumedAverage + learned * samples.size()) / (samples.size() + 1);
    }

    /** When its latest task ended. */
    public double lastEnd() {
        return lastEnd;
    }

    /** The recent use that each team's ended tasks had come to at {@link #lastEnd}. */
    public RecentUse useAtLastEnd() {
        return use;
    }

    public Health health() {
        return health;
    }

    void presume(double averageSeconds, double idleSince) {
        presumedAverage = averageSeconds;
        lastEnd = idleSince;
    }

    void ended(Task task, Outcome outcome, double seconds, double now, Branches branches) {
        used(task, seconds, now);
        health.ended(task.job(), outcome, seconds, now, branches);
    }

    void used(Task task, double seconds, double now) {
        use.add(task.team().name(), RecentUse.ofRun(task.load(), seconds), now - lastEnd);
        lastEnd = now;
    }

    void addSample(BlockHistory block, double seconds) {
        if (samples.size() == MOST_SAMPLES) {
            samples.removeFirst();
        }
        samples.addLast(new Sample(block.mean(), (float) seconds));
    }

    AgentHistory copy() {
        AgentHistory copy = new AgentHistory();
        copy.samples.addAll(samples);
        copy.use.copyFrom(use);
        copy.health.restore(health.failedJobs(), health.lastTried());
        copy.presumedAverage = presumedAverage;
        copy.lastEnd = lastEnd;
        return copy;
    }

    /** Samples of blocks that have been dropped are left out. */
    SavedMemory.Agent save(Map<RecentMean, Integer> positions) {
        List<SavedMemory.Sample> saved = samples.stream()
                .filter(sample -> positions.containsKey(sample.block()))
                .map(sample -> new SavedMemory.Sample(positions.get(sample.block()), sample.seconds()))
                .toList();
        return new SavedMemory.Agent(
                presumedAverage, saved, lastEnd, use.save(), health.failedJobs(), health.lastTried());
    }

    static AgentHistory restore(SavedMemory.Agent saved, List<BlockHistory> blocks, Branches branches) {
        AgentHistory agent = new AgentHistory();
        agent.presumedAverage = saved.presumedAverage();
        saved.samples().forEach(sample -> agent.addSample(blocks.get(sample.block()), sample.seconds()));
        agent.lastEnd = saved.lastEnd();
        saved.useByTeam().forEach((team, amount) -> agent.use.add(team, amount, 0));
        agent.health.restore(branches.oneForEachProject(saved.failedJobs()), saved.lastTried());
        return agent;
    }

    private record Sample(RecentMean block, float seconds) {}
}
