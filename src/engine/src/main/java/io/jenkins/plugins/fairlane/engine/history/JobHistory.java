package io.jenkins.plugins.fairlane.engine.history;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Durations and warm workspaces, by job and block. Beyond its caps, what was built longest ago is dropped. */
public final class JobHistory {
    public static final int MOST_BLOCKS = 40_000;
    public static final int MOST_BLOCKS_PER_JOB = 500;

    private final Map<String, Job> jobs = new LinkedHashMap<>();
    private final RecentMean meanOfAll = new RecentMean();
    private int blockCount;

    public @Nullable BlockHistory of(Task task) {
        Job job = jobs.get(task.job());
        return job == null ? null : job.blocks.get(task.block());
    }

    /** The most seconds a task is expected to take: its author's word, else its history. Null with neither. */
    public @Nullable Double estimate(Task task) {
        Double stated = task.spec().estimate();
        if (stated != null) {
            return stated;
        }
        BlockHistory block = of(task);
        return block == null ? null : block.cautiousSeconds();
    }

    /** The same for a task that has yet to start: with neither, it is expected never to end. */
    public double estimateOrEndless(Task task) {
        return Objects.requireNonNullElse(estimate(task), Double.POSITIVE_INFINITY);
    }

    /** The seconds a task will probably take. Null with no history and no estimate. */
    public @Nullable Double prediction(Task task) {
        Double stated = task.spec().estimate();
        BlockHistory block = of(task);
        if (block == null) {
            return stated;
        }
        return stated == null ? block.likelySeconds() : Math.min(stated, block.likelySeconds());
    }

    /** Where this block last succeeded, else where any block of its job did. */
    public @Nullable String warmAgent(Task task) {
        Job job = jobs.get(task.job());
        if (job == null) {
            return null;
        }
        BlockHistory block = job.blocks.get(task.block());
        return block == null ? job.lastAgent : block.lastAgent();
    }

    public double meanSeconds() {
        return meanOfAll.value();
    }

    public void rename(String from, String to) {
        Job job = jobs.remove(from);
        if (job != null) {
            forget(jobs.put(to, job));
        }
    }

    BlockHistory succeeded(Task task, double seconds, @Nullable String agent) {
        Job job = moveToEnd(jobs, task.job(), Job::new);
        int blocksBefore = job.blocks.size();
        BlockHistory block = moveToEnd(job.blocks, task.block().intern(), BlockHistory::new);
        if (job.blocks.size() > MOST_BLOCKS_PER_JOB) {
            removeFirst(job.blocks).forget();
        }
        blockCount += job.blocks.size() - blocksBefore;
        while (blockCount > MOST_BLOCKS) {
            forget(removeFirst(jobs));
        }
        job.lastAgent = agent;
        block.add(seconds, agent);
        meanOfAll.add(seconds);
        return block;
    }

    void retain(Predicate<String> exists) {
        for (String name : jobs.keySet().stream().filter(exists.negate()).toList()) {
            forget(jobs.remove(name));
        }
    }

    void renameAgent(String from, String to) {
        for (Job job : jobs.values()) {
            job.lastAgent = from.equals(job.lastAgent) ? to : job.lastAgent;
            job.blocks.values().forEach(block -> block.renameAgent(from, to));
        }
    }

    RecentMean meanOfAll() {
        return meanOfAll;
    }

    /** @param positions is filled with each block's position, by which agents' samples refer to it */
    List<SavedMemory.Job> save(Map<BlockHistory, Integer> positions) {
        List<SavedMemory.Job> saved = new ArrayList<>(jobs.size());
        jobs.forEach((name, job) -> {
            List<SavedMemory.Block> blocks = new ArrayList<>(job.blocks.size());
            job.blocks.forEach((blockName, block) -> {
                positions.put(block, positions.size());
                blocks.add(block.save(blockName));
            });
            saved.add(new SavedMemory.Job(name, job.lastAgent, blocks));
        });
        return saved;
    }

    /** Returns the blocks by position. */
    List<BlockHistory> restore(List<SavedMemory.Job> saved, SavedMemory.Mean mean) {
        List<BlockHistory> all = new ArrayList<>();
        for (SavedMemory.Job savedJob : saved) {
            Job job = moveToEnd(jobs, savedJob.name(), Job::new);
            job.lastAgent = savedJob.lastAgent();
            for (SavedMemory.Block savedBlock : savedJob.blocks()) {
                BlockHistory block = BlockHistory.restore(savedBlock);
                blockCount += job.blocks.put(savedBlock.name().intern(), block) == null ? 1 : 0;
                all.add(block);
            }
        }
        meanOfAll.restore(mean);
        return all;
    }

    private void forget(@Nullable Job job) {
        if (job != null) {
            job.blocks.values().forEach(BlockHistory::forget);
            blockCount -= job.blocks.size();
        }
    }

    private static <V> V moveToEnd(Map<String, V> map, String key, Supplier<V> fresh) {
        V value = Objects.requireNonNullElseGet(map.remove(key), fresh);
        map.put(key, value);
        return value;
    }

    private static <V> V removeFirst(Map<String, V> map) {
        Iterator<V> values = map.values().iterator();
        V first = values.next();
        values.remove();
        return first;
    }

    private static final class Job {
        private final Map<String, BlockHistory> blocks = new LinkedHashMap<>(2);
        private @Nullable String lastAgent;
    }
}
