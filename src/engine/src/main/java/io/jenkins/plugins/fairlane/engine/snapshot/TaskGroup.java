package io.jenkins.plugins.fairlane.engine.snapshot;

import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.PerValue;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Waiting tasks that the rules tell apart only by their age, their build and how long they take, so that a pass can settle
 * them together. Nobody may change the lists that it gives.
 */
public final class TaskGroup {
    private static final Comparator<Task> BY_BUILDS_AGE =
            Comparator.comparingDouble((Task task) -> task.build().began()).thenComparing(Task.BY_SUBMISSION);

    private final Key key;
    private final List<Task> tasks;
    private final Task oldest;
    private final Task youngest;

    /** Kept up to date in a queue's groups. The parts that a pass cuts from them seldom need it. */
    private @Nullable List<Block> blocks;

    private TaskGroup(Key key, List<Task> tasks, @Nullable List<Block> blocks) {
        this.key = key;
        this.tasks = tasks;
        this.oldest = tasks.get(0);
        this.youngest = tasks.get(tasks.size() - 1);
        this.blocks = blocks;
    }

    public static TaskGroup of(Task alone) {
        return new TaskGroup(Key.of(alone), List.of(alone), null);
    }

    /** The group after some changes; null if nothing is left of it. */
    static @Nullable TaskGroup of(Key key, @Nullable TaskGroup before, Changes changes) {
        List<Task> tasks = changes.appliedTo(before == null ? List.of() : before.tasks, Task.BY_SUBMISSION);
        return tasks.isEmpty()
                ? null
                : new TaskGroup(key, tasks, changed(before == null ? List.of() : before.blocks(), changes));
    }

    /** The same for a group and all its parts. */
    public Key key() {
        return key;
    }

    /** In the order of submission. */
    public List<Task> tasks() {
        return tasks;
    }

    public Task oldest() {
        return oldest;
    }

    public Task youngest() {
        return youngest;
    }

    /** Its tasks by what says how long they take. */
    public List<Block> blocks() {
        if (blocks == null) {
            blocks = changed(List.of(), new Changes(List.of(), tasks));
        }
        return blocks;
    }

    public boolean contains(Task task) {
        return Collections.binarySearch(tasks, task, Task.BY_SUBMISSION) >= 0;
    }

    /** @param some of its tasks, at least one, in the order of submission */
    public TaskGroup part(List<Task> some) {
        return new TaskGroup(key, some, null);
    }

    /** Its parts whose blocks agree in something. The group itself if all do. */
    public List<TaskGroup> partsBy(Function<Block, ?> property) {
        if (blocks().size() == 1) {
            return List.of(this);
        }
        Map<Object, List<Block>> alike = new LinkedHashMap<>();
        blocks().forEach(block -> alike.computeIfAbsent(property.apply(block), absent -> new ArrayList<>(1))
                .add(block));
        return alike.size() == 1
                ? List.of(this)
                : alike.values().stream().map(this::partOf).toList();
    }

    /** Null if these are all of its tasks. */
    public @Nullable TaskGroup without(List<Task> some) {
        return some.size() == tasks.size() ? null : of(key, this, new Changes(some, List.of()));
    }

    /** The position of the first task that passes a test, which all younger ones pass too; its size if none does. */
    public int firstWhere(Predicate<Task> test) {
        int from = test.test(youngest) ? 0 : tasks.size();
        for (int until = test.test(oldest) ? 0 : tasks.size(); from < until; ) {
            int middle = (from + until) >>> 1;
            if (test.test(tasks.get(middle))) {
                until = middle;
            } else {
                from = middle + 1;
            }
        }
        return from;
    }

    private TaskGroup partOf(List<Block> some) {
        if (some.size() == 1) {
            return new TaskGroup(key, some.get(0).bySubmission(), some);
        }
        List<Task> merged = new ArrayList<>();
        some.forEach(block -> merged.addAll(block.bySubmission()));
        merged.sort(Task.BY_SUBMISSION);
        return new TaskGroup(key, merged, some);
    }

    private static List<Block> changed(List<Block> before, Changes changes) {
        Map<BlockKey, Changes> left = changes.by(BlockKey::of);
        List<Block> blocks = new ArrayList<>(before.size() + 1);
        for (Block block : before) {
            Changes own = left.isEmpty() ? null : left.remove(BlockKey.of(block));
            blocks.add(own == null ? block : Block.of(block, block, own));
        }
        left.values().forEach(own -> blocks.add(Block.of(own.arrived().get(0), null, own)));
        blocks.removeIf(Objects::isNull);
        return blocks;
    }

    /** The tasks of one block of one job that have the same estimate, in two orders. */
    public record Block(
            String job, String block, @Nullable Double estimate, List<Task> byBuildsAge, List<Task> bySubmission)
            implements Work {
        public Task example() {
            return bySubmission.get(0);
        }

        /** Null if nothing is left of it. */
        private static @Nullable Block of(Work work, @Nullable Block before, Changes changes) {
            List<Task> tasks = changes.appliedTo(before == null ? List.of() : before.bySubmission, Task.BY_SUBMISSION);
            List<Task> byAge = changes.appliedTo(before == null ? List.of() : before.byBuildsAge, BY_BUILDS_AGE);
            return tasks.isEmpty() ? null : new Block(work.job(), work.block(), work.estimate(), byAge, tasks);
        }
    }

    private record BlockKey(
            String job, String block, @Nullable Double estimate) {
        static BlockKey of(Work work) {
            return new BlockKey(work.job(), work.block(), work.estimate());
        }
    }

    /**
     * All that decides where a task fits, its priority, its caps and when it wakes up. A rule that reads more of a waiting
     * task has to add that here.
     *
     * @param cap null unless its build or its job has one
     */
    public record Key(
            String label,
            String team,
            String account,
            boolean superseded,
            int priority,
            int grantedPriority,
            @Nullable Promotion promotion,
            @Nullable String parent,
            int executors,
            int load,
            Size size,
            boolean pullRequest,
            Amounts resources,
            boolean exclusive,
            int minAgents,
            @Nullable String prefer,
            double preferSeconds,
            double maxWaitSeconds,
            @Nullable Cap cap) {

        static Key of(Task task) {
            TaskSpec spec = task.spec();
            boolean capped = spec.maxAgents() != Policy.UNLIMITED || spec.limitsBuilds();
            return new Key(
                    task.label(),
                    task.team().name(),
                    task.account().name(),
                    task.isSuperseded(),
                    spec.priority(),
                    spec.grantedPriority(),
                    task.promotion(),
                    task.parent(),
                    task.executors(),
                    task.load(),
                    spec.size(),
                    task.isPullRequest(),
                    task.resources(),
                    spec.exclusive(),
                    spec.minAgents(),
                    spec.prefer(),
                    spec.preferSeconds(),
                    task.maxWaitSeconds(),
                    capped
                            ? new Cap(
                                    task.job(), task.build().id(), spec.maxAgents(), spec.maxBuilds(), spec.perValue())
                            : null);
        }
    }

    record Cap(String job, String build, int maxAgents, int maxBuilds, PerValue.@Nullable Quota perValue) {}
}
