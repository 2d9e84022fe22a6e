package io.jenkins.plugins.fairlane.engine.history;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.Work;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Durations and warm workspaces, by job and block. Beyond its caps, what was built longest ago is dropped. */
public final class JobHistory {
    public static final int MOST_BLOCKS = 40_000;
    public static final int MOST_BLOCKS_PER_JOB = 500;

    private final Map<String, Job> jobs = new LinkedHashMap<>();
    private final Branches branches = new Branches();
    private final NestingHistory nesting = new NestingHistory(this);
    private final SizeHistory sizes = new SizeHistory(branches);
    private SavedMemory.Mean meanOfAll = SavedMemory.Mean.NONE;
    private int blockCount;

    /** The history of the task's block, else that of the same block in the latest sibling branch that has run it. */
    public @Nullable BlockHistory of(Work task) {
        BlockHistory block = jobs.getOrDefault(task.job(), Job.NEW).block(task.block());
        List<String> siblings = block == null ? branches.siblingsOf(task.job()) : List.of();
        for (int at = siblings.size() - 1; at >= 0 && block == null; at--) {
            block = jobs.get(siblings.get(at)).block(task.block());
        }
        return block;
    }

    /** The most seconds a task is expected to take: its author's word, else its history. Null with neither. */
    public @Nullable Double estimate(Work task) {
        double seconds = estimateOrEndless(task);
        return Double.isFinite(seconds) ? seconds : null;
    }

    /** The same for a task that has yet to start: with neither, it is expected never to end. */
    public double estimateOrEndless(Work task) {
        Double stated = task.estimate();
        if (stated != null) {
            return stated;
        }
        BlockHistory block = of(task);
        return block == null ? Double.POSITIVE_INFINITY : block.cautiousSeconds();
    }

    /** The seconds a task will probably take. Null with no history and no estimate. */
    public @Nullable Double prediction(Work task) {
        Double stated = task.estimate();
        BlockHistory block = of(task);
        if (block == null) {
            return stated;
        }
        return stated == null ? block.likelySeconds() : Math.min(stated, block.likelySeconds());
    }

    /** The same without an estimate that the block has not met lately, so that a false one gains no place in the order. */
    public @Nullable Double checkedPrediction(Work task) {
        Double stated = task.estimate();
        BlockHistory block = stated == null ? null : of(task);
        if (block != null && !block.hasEndedWithin(stated)) {
            return block.likelySeconds();
        }
        return prediction(task);
    }

    /** Where this block last succeeded, else where any block of its job did. */
    public @Nullable String warmAgent(Task task) {
        Job job = jobs.get(task.job());
        if (job == null) {
            return null;
        }
        BlockHistory block = job.block(task.block());
        return block == null ? job.lastAgent : block.lastAgent();
    }

    public NestingHistory nesting() {
        return nesting;
    }

    public SizeHistory sizes() {
        return sizes;
    }

    public double meanSeconds() {
        return meanOfAll.value();
    }

    /** Takes over the durations of the jobs that it knows nothing of, as far as there is room. They count as built longest ago. */
    public void adopt(JobHistory past) {
        Map<String, Job> own = new LinkedHashMap<>(jobs);
        if (own.isEmpty()) {
            meanOfAll = past.meanOfAll;
        }
        jobs.clear();
        past.jobs.forEach((name, job) -> {
            if (!own.containsKey(name) && blockCount + job.blocks.size() <= MOST_BLOCKS) {
                jobs.put(name, job);
                branches.add(name);
                blockCount += job.blocks.size();
            }
        });
        jobs.putAll(own);
    }

    public void rename(String from, String to) {
        nesting.rename(from, to);
        sizes.rename(from, to);
        Job job = jobs.remove(from);
        if (job != null) {
            forget(jobs.put(to, job));
            branches.remove(from);
            branches.add(to);
        }
    }

    public void remove(String job) {
        nesting.remove(job);
        sizes.remove(job);
        forget(jobs.remove(job));
        branches.remove(job);
    }

    /** For each job, in the order of time. */
    public BlockHistory succeeded(String name, String blockName, double seconds, @Nullable String agent) {
        Job job = Objects.requireNonNullElse(jobs.remove(name), Job.NEW);
        BlockHistory before = job.block(blockName);
        BlockHistory block = (before == null ? BlockHistory.named(blockName) : before).with(seconds, agent);
        List<BlockHistory> blocks = new ArrayList<>(job.blocks);
        blocks.remove(before);
        blocks.add(block);
        if (blocks.size() > MOST_BLOCKS_PER_JOB) {
            blocks.remove(0);
        }
        jobs.put(name, new Job(List.copyOf(blocks), agent));
        branches.add(name);
        blockCount += blocks.size() - job.blocks.size();
        while (blockCount > MOST_BLOCKS) {
            remove(jobs.keySet().iterator().next());
        }
        meanOfAll = meanOfAll.plus(seconds);
        nesting.succeeded(name, blockName);
        return block;
    }

    boolean hasSucceeded(Work task) {
        return jobs.getOrDefault(task.job(), Job.NEW).block(task.block()) != null;
    }

    void renameAgent(String from, String to) {
        jobs.replaceAll((name, job) -> new Job(
                List.copyOf(job.blocks.stream()
                        .map(block -> block.renameAgent(from, to))
                        .toList()),
                from.equals(job.lastAgent) ? to : job.lastAgent));
    }

    /** Only for saving. Jobs are immutable, so this shares them. */
    void copyFrom(JobHistory other) {
        jobs.putAll(other.jobs);
        meanOfAll = other.meanOfAll;
        nesting.copyFrom(other.nesting);
        sizes.copyFrom(other.sizes);
    }

    Branches branches() {
        return branches;
    }

    SavedMemory.Mean meanOfAll() {
        return meanOfAll;
    }

    /** @param positions is filled with each block's position, by which agents' samples refer to it */
    List<SavedMemory.Job> save(Map<BlockHistory.CurrentMean, Integer> positions) {
        List<SavedMemory.Job> saved = new ArrayList<>(jobs.size());
        jobs.forEach((name, job) -> {
            job.blocks.forEach(block -> positions.put(block.mean(), positions.size()));
            saved.add(new SavedMemory.Job(
                    name,
                    job.lastAgent,
                    job.blocks.stream().map(BlockHistory::save).toList()));
        });
        return saved;
    }

    /** Returns the blocks by position. */
    List<BlockHistory> restore(List<SavedMemory.Job> saved, SavedMemory.Mean mean) {
        List<BlockHistory> all = new ArrayList<>();
        for (SavedMemory.Job job : saved) {
            List<BlockHistory> blocks =
                    List.copyOf(job.blocks().stream().map(BlockHistory::restore).toList());
            forget(jobs.put(job.name(), new Job(blocks, job.lastAgent())));
            branches.add(job.name());
            blockCount += blocks.size();
            all.addAll(blocks);
        }
        meanOfAll = Objects.requireNonNull(mean);
        return all;
    }

    private void forget(@Nullable Job job) {
        blockCount -= job == null ? 0 : job.blocks.size();
    }

    /** @param blocks least recently built first */
    private record Job(List<BlockHistory> blocks, @Nullable String lastAgent) {
        static final Job NEW = new Job(List.of(), null);

        @Nullable
        BlockHistory block(String name) {
            for (int at = blocks.size() - 1; at >= 0; at--) {
                String own = blocks.get(at).name();
                // Names of one job's blocks tend to share a long prefix, and their hashes are cached.
                if (own.hashCode() == name.hashCode() && own.equals(name)) {
                    return blocks.get(at);
                }
            }
            return null;
        }
    }
}
