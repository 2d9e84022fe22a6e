package io.jenkins.plugins.fairlane.engine.history;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The cores and the memory that blocks have used, by job. A multibranch project has an entry too, under its folder and a slash,
 * from which a new branch starts. Beyond the caps, what was built longest ago is dropped.
 */
public final class SizeHistory {
    /** On top of what a block is known to have used. */
    public static final double MARGIN = 1.2;

    private final Map<String, List<BlockSizes>> jobs = new LinkedHashMap<>();
    private final Branches branches;
    private int blockCount;

    SizeHistory(Branches branches) {
        this.branches = branches;
    }

    /** What the task states, and else what its block has needed. */
    public Needs needsOf(Task task) {
        Size stated = task.spec().size();
        Needs learned = jobs.isEmpty() ? Needs.UNKNOWN : largestOf(task);
        if (stated.isNone() && learned.known().isNone()) {
            return Needs.UNKNOWN;
        }
        return new Needs(stated.orElse(withMargin(learned.size())), withMargin(learned.atLeast()));
    }

    public void rename(String from, String to) {
        List<BlockSizes> own = jobs.remove(from);
        if (own != null) {
            forget(jobs.put(to, own));
        }
        // A project moves as a whole, and one job at a time.
        List<BlockSizes> project =
                Branches.folderOf(from).equals(Branches.folderOf(to)) ? null : jobs.remove(Branches.folderOf(from));
        if (project != null) {
            forget(jobs.put(Branches.folderOf(to), project));
        }
    }

    public void remove(String job) {
        forget(jobs.remove(job));
    }

    void learn(Task task, Size used, Outcome outcome, boolean whole) {
        Needs before = largestOf(task);
        if (!whole && before.size().isNone()) {
            add(task, outcome == Outcome.KILLED ? afterKill(used, before) : used, true);
        } else if (outcome == Outcome.KILLED) {
            add(task, afterKill(used, before), false);
        } else if (whole && outcome == Outcome.DONE) {
            add(task, used, false);
        } else if (before.known().isNone()
                ? outcome == Outcome.FAILED
                : !used.max(before.known()).equals(before.known())) {
            // It has not shown all that it needs, so it only ever raises the figures.
            add(task, used.max(before.known()), false);
        }
    }

    /** Only for saving. The lists are immutable, so this shares them. */
    void copyFrom(SizeHistory other) {
        jobs.putAll(other.jobs);
    }

    Map<String, List<SavedMemory.Sizes>> save() {
        Map<String, List<SavedMemory.Sizes>> saved = new LinkedHashMap<>();
        jobs.forEach((job, blocks) ->
                saved.put(job, blocks.stream().map(BlockSizes::save).toList()));
        return saved;
    }

    void restore(Map<String, List<SavedMemory.Sizes>> saved) {
        saved.forEach((job, blocks) -> {
            jobs.put(job, List.copyOf(blocks.stream().map(BlockSizes::restore).toList()));
            blockCount += blocks.size();
        });
    }

    /** Its last sample may be well below what it died of. */
    private static Size afterKill(Size used, Needs before) {
        return used.max(withMargin(before.known()));
    }

    private Needs largestOf(Task task) {
        String name = task.block();
        BlockSizes block = task.isPullRequest() ? find(task.job(), name, Source.PULL_REQUESTS) : null;
        block = block == null ? find(task.job(), name, Source.BUILDS) : block;
        if (block != null) {
            return knownFrom(block, task.job());
        }
        String project = Branches.folderOf(task.job());
        block = find(project, name, Source.BUILDS);
        if (block != null) {
            return knownFrom(block, task.job());
        }
        Size atLeast = largestIn(task.job(), name, Source.PARTS)
                .max(largestIn(project, name, Source.PARTS))
                .max(largestIn(project, name, Source.PULL_REQUESTS));
        return atLeast.isNone() ? Needs.UNKNOWN : new Needs(Size.NONE, atLeast);
    }

    private Needs knownFrom(BlockSizes block, String job) {
        Size largest = block.largest();
        return new Needs(largest, largest.isNone() ? largestIn(job, block.name(), Source.PARTS) : Size.NONE);
    }

    private Size largestIn(String job, String name, Source source) {
        BlockSizes block = find(job, name, source);
        return block == null ? Size.NONE : block.largest();
    }

    private @Nullable BlockSizes find(String job, String block, Source source) {
        List<BlockSizes> blocks = jobs.getOrDefault(job, List.of());
        for (int at = blocks.size() - 1; at >= 0; at--) {
            if (blocks.get(at).isOf(block, source)) {
                return blocks.get(at);
            }
        }
        return null;
    }

    private void add(Task task, Size run, boolean inPart) {
        Source own = inPart ? Source.PARTS : task.isPullRequest() ? Source.PULL_REQUESTS : Source.BUILDS;
        add(task.job(), task.block(), own, run);
        String project = Branches.folderOf(task.job());
        if (!project.isEmpty() && (task.spec().branch() != null || branches.includes(task.job()))) {
            add(
                    project,
                    task.block(),
                    task.isPullRequest() || Branches.isPullRequest(task.job()) ? Source.PULL_REQUESTS : own,
                    run);
        }
    }

    private void add(String job, String name, Source source, Size run) {
        BlockSizes before = find(job, name, source);
        List<BlockSizes> blocks = new ArrayList<>(jobs.getOrDefault(job, List.of()));
        blocks.remove(before);
        blocks.add((before == null ? BlockSizes.named(name, source) : before).with(run));
        if (blocks.size() > JobHistory.MOST_BLOCKS_PER_JOB) {
            blocks.remove(0);
        }
        remove(job);
        jobs.put(job, List.copyOf(blocks));
        blockCount += blocks.size();
        while (blockCount > JobHistory.MOST_BLOCKS) {
            remove(jobs.keySet().iterator().next());
        }
    }

    private void forget(@Nullable List<BlockSizes> blocks) {
        blockCount -= blocks == null ? 0 : blocks.size();
    }

    private static Size withMargin(Size peak) {
        return Size.of(peak.cpus(), (int) Math.min(Keys.LARGEST_COUNT, Math.round(MARGIN * peak.memoryMb())));
    }

    /** Whose runs some figures come from. The names are stored. */
    public enum Source {
        BUILDS,
        PULL_REQUESTS,
        /** Runs that were measured only in part. */
        PARTS
    }
}
