package io.jenkins.plugins.fairlane.engine.history;

import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskGroup;
import io.jenkins.plugins.fairlane.engine.snapshot.Work;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which blocks start nested tasks, and which. It is learned when one is queued, since in a deadlock none would end. */
public final class NestingHistory {
    public static final int MOST_BLOCKS = 10_000;

    /** Tasks that are nested deeper are left out. */
    public static final int MOST_LEVELS = 4;

    private static final int MOST_PER_BLOCK = 8;

    /** By job and block, learned longest ago first. The inner maps are immutable. */
    private final Map<String, Map<String, List<Nest>>> jobs = new LinkedHashMap<>();

    private final Branches branches = new Branches();
    private final JobHistory durations;
    private int blockCount;
    private @Nullable Set<String> labels;

    NestingHistory(JobHistory durations) {
        this.durations = durations;
    }

    public boolean isEmpty() {
        return jobs.isEmpty();
    }

    /** A block that has never succeeded in its own job goes by its siblings. */
    public List<Nest> of(Work task) {
        if (jobs.isEmpty()) {
            return List.of();
        }
        List<Nest> nests = own(task.job(), task.block());
        List<String> siblings = nests.isEmpty() ? branches.siblingsOf(task.job()) : List.of();
        for (int at = siblings.size() - 1; at >= 0 && nests.isEmpty(); at--) {
            nests = own(siblings.get(at), task.block());
        }
        return !nests.isEmpty() && !siblings.isEmpty() && durations.hasSucceeded(task) ? List.of() : nests;
    }

    /** Those that a fleet has to know, to say where the nested tasks would run. */
    public Set<String> labels() {
        if (labels == null) {
            labels = jobs.values().stream()
                    .flatMap(blocks -> blocks.values().stream())
                    .flatMap(List::stream)
                    .flatMap(nest -> nest.tasks().stream())
                    .map(NestedTask::label)
                    .filter(Objects::nonNull)
                    .collect(Collectors.toUnmodifiableSet());
        }
        return labels;
    }

    /** Notes the nested tasks that wait. To be called before each pass. */
    public void learnFrom(Snapshot snapshot) {
        Map<String, Running> running = new HashMap<>();
        for (TaskGroup group : snapshot.waiting().groups()) {
            if (group.key().parent() != null) {
                if (running.isEmpty()) {
                    snapshot.running().forEach(run -> running.put(run.task().id(), run));
                }
                learn(group.oldest(), running, snapshot.fleet());
            }
        }
    }

    /** What a block has not started in as many runs as its durations go back, it is no longer expected to. */
    void succeeded(String job, String block) {
        List<Nest> nests = own(job, block);
        if (!nests.isEmpty()) {
            put(
                    job,
                    block,
                    nests.stream()
                            .filter(nest -> nest.runsSince() < BlockHistory.LATEST_KEPT)
                            .map(nest -> new Nest(nest.tasks(), nest.runsSince() + 1))
                            .toList());
        }
    }

    void rename(String from, String to) {
        Map<String, List<Nest>> blocks = jobs.getOrDefault(from, Map.of());
        remove(from);
        blocks.forEach((block, nests) -> put(to, block, nests));
    }

    void remove(String job) {
        blockCount -= Objects.requireNonNullElse(jobs.remove(job), Map.of()).size();
        branches.remove(job);
        labels = null;
    }

    Map<String, Map<String, List<Nest>>> save() {
        return new LinkedHashMap<>(jobs);
    }

    /** Only for saving. */
    void copyFrom(NestingHistory other) {
        jobs.putAll(other.jobs);
    }

    void restore(Map<String, Map<String, List<Nest>>> saved) {
        saved.forEach((job, blocks) -> blocks.forEach((block, nests) -> put(job, block, List.copyOf(nests))));
    }

    private void learn(Task waiting, Map<String, Running> running, Fleet fleet) {
        List<NestedTask> inside = List.of();
        Task inner = waiting;
        for (Running block = running.get(inner.parent());
                block != null && inside.size() < MOST_LEVELS && fleet.knows(inner.label());
                block = running.get(inner.parent())) {
            NestedTask need = NestedTask.of(inner, block.agent(), fleet);
            if (!need.hadAgents()) {
                return;
            }
            inside = Stream.concat(Stream.of(need), inside.stream()).toList();
            inner = block.task();
            note(inner, new Nest(inside, 0));
        }
    }

    private void note(Task block, Nest nest) {
        if (!own(block.job(), block.block()).contains(nest)) {
            List<Nest> nests = new ArrayList<>(of(block));
            nests.removeIf(known -> known.tasks().equals(nest.tasks()));
            nests.add(nest);
            put(
                    block.job(),
                    block.block(),
                    List.copyOf(nests.subList(Math.max(0, nests.size() - MOST_PER_BLOCK), nests.size())));
        }
    }

    private List<Nest> own(String job, String block) {
        return jobs.getOrDefault(job, Map.of()).getOrDefault(block, List.of());
    }

    private void put(String job, String block, List<Nest> nests) {
        Map<String, List<Nest>> blocks = new LinkedHashMap<>(jobs.getOrDefault(job, Map.of()));
        Set<String> known = labels;
        List<Nest> before = Objects.requireNonNullElse(blocks.remove(block), List.of());
        remove(job);
        if (!nests.isEmpty()) {
            blocks.put(block, nests);
        }
        if (blocks.size() > JobHistory.MOST_BLOCKS_PER_JOB) {
            blocks.remove(blocks.keySet().iterator().next());
        }
        if (!blocks.isEmpty()) {
            jobs.put(job, blocks);
            branches.add(job);
            blockCount += blocks.size();
        }
        // Most runs change only the counts, and finding the labels again means reading every block.
        labels = needs(before).equals(needs(nests)) ? known : null;
        while (blockCount > MOST_BLOCKS) {
            remove(jobs.keySet().iterator().next());
        }
    }

    private static Set<NestedTask> needs(List<Nest> nests) {
        return nests.stream().flatMap(nest -> nest.tasks().stream()).collect(Collectors.toSet());
    }

    /**
     * Tasks that have needed executors at the same time, each inside the one before. Its components' names are stored.
     *
     * @param runsSince how often the block has succeeded since
     */
    public record Nest(List<NestedTask> tasks, int runsSince) {
        public Nest {
            tasks = List.copyOf(tasks);
        }
    }
}
