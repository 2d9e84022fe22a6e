package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Limits;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What some tasks take together, and the one rule of whether another fits beside them within some {@link Limits}. It
 * serves agents, clouds and {@link Quotas} alike, and only this class knows which kinds of resource there are.
 */
public final class Resources {
    private static final Resources NOTHING = new Resources();

    private long executors;
    private long load;
    private long slots;
    private Amounts named = Amounts.NONE;
    private int tasks;
    private int exclusiveTasks;

    /** Whether the task would fit the agent if that were empty. */
    public static boolean isLargeEnough(Host host, Task task) {
        return isLargeEnough(host.limits(), task, task.resources());
    }

    static boolean isLargeEnough(Limits limits, Task task, Amounts wanted) {
        return NOTHING.shortageFor(task, wanted, limits, 0) == Shortage.NONE;
    }

    /** Whether the agent has the task's named resources at all. */
    static boolean isEquipped(Host host, Task task) {
        return NOTHING.lacking(task.resources(), host.limits()) == null;
    }

    /** @param ofOwnBuild how many of these tasks belong to the task's build */
    public Shortage shortageFor(Task task, Limits limits, int ofOwnBuild) {
        return shortageFor(task, task.resources(), limits, ofOwnBuild);
    }

    /** @param wanted the named resources that the task would take here */
    Shortage shortageFor(Task task, Amounts wanted, Limits limits, int ofOwnBuild) {
        if (missingExecutors(task, limits) > 0) {
            return Shortage.EXECUTORS;
        }
        if (!fitsLoad(task, limits.load())) {
            return Shortage.LOAD;
        }
        if (!wanted.isEmpty() && lacking(wanted, limits) != null) {
            return Shortage.NAMED;
        }
        return tasks > ofOwnBuild && isExclusive(task, limits, exclusiveTasks > 0)
                ? Shortage.EXCLUSIVITY
                : Shortage.NONE;
    }

    boolean fitsLoad(Task task, int limit) {
        return excess(load, task.load(), limit) <= 0;
    }

    /** The first named resource of which too little is left. */
    @Nullable
    String lacking(Amounts wanted, Limits limits) {
        for (String name : wanted.names()) {
            if (missing(name, wanted, limits) > 0) {
                return name;
            }
        }
        return null;
    }

    /** How many further tasks of one executor and this load would fit. */
    long roomFor(int loadOfEach, Limits limits) {
        if (tasks > 0 && isExclusive(limits, exclusiveTasks > 0)) {
            return 0;
        }
        long idle = limits.executors() - (limits.kind() == Limits.Kind.SLOTS ? slots : executors);
        return Math.max(
                0, limits.load() == Policy.UNLIMITED ? idle : Math.min(idle, (limits.load() - load) / loadOfEach));
    }

    public long executors() {
        return executors;
    }

    long load() {
        return load;
    }

    /** Of a cloud: a task takes one however many executors it needs. */
    long slots() {
        return slots;
    }

    Amounts named() {
        return named;
    }

    /** For what no single task's end frees: a cloud's agents with their load, or a job's builds. */
    void countSlots(int taken, int theirLoad) {
        slots += taken;
        load += theirLoad;
    }

    /** @param sign 1 to add the task, -1 to take it away */
    public void count(Task task, int sign) {
        count(task, task.resources(), false, sign);
    }

    /**
     * @param taken the named resources that the task takes here
     * @param overlooked whether its load and its exclusivity are left out
     */
    void count(Task task, Amounts taken, boolean overlooked, int sign) {
        executors += (long) sign * task.executors();
        slots += sign;
        if (!taken.isEmpty()) {
            named = sign > 0 ? named.plus(taken) : named.minus(taken);
        }
        if (!overlooked) {
            load += (long) sign * task.load();
            tasks += sign;
            exclusiveTasks += task.spec().exclusive() ? sign : 0;
        }
    }

    Resources copy() {
        Resources copy = new Resources();
        copy.executors = executors;
        copy.load = load;
        copy.slots = slots;
        copy.named = named;
        copy.tasks = tasks;
        copy.exclusiveTasks = exclusiveTasks;
        return copy;
    }

    /** Whether the task may share the agent with its own build only. */
    static boolean isExclusive(Task task, Limits limits, boolean besideExclusiveTask) {
        return isExclusive(limits, besideExclusiveTask || task.spec().exclusive());
    }

    /** False if no choice of so many of the candidates frees enough for the task. */
    boolean mayBeFreedBy(int count, List<Occupant> candidates, Task task, Amounts wanted, Limits limits) {
        for (String name : wanted.names()) {
            if (sumOfLargest(count, candidates, one -> one.takesOf(limits).of(name)) < missing(name, wanted, limits)) {
                return false;
            }
        }
        return sumOfLargest(count, candidates, Occupant::load) >= excess(load, task.load(), limits.load())
                && sumOfLargest(count, candidates, one -> one.task().executors()) >= missingExecutors(task, limits);
    }

    private static boolean isExclusive(Limits limits, boolean anyTaskIs) {
        return limits.kind() == Limits.Kind.EXCLUSIVE_AGENT || anyTaskIs && limits.kind() == Limits.Kind.AGENT;
    }

    private long missingExecutors(Task task, Limits limits) {
        return limits.kind() == Limits.Kind.SLOTS
                ? excess(slots, 1, limits.executors())
                : excess(executors, task.executors(), limits.executors());
    }

    private long missing(String name, Amounts wanted, Limits limits) {
        Amounts limit = limits.named();
        return limit == null
                ? 0
                : excess(limits.kind() == Limits.Kind.SLOTS ? 0 : named.of(name), wanted.of(name), limit.of(name));
    }

    private static long excess(long used, long wanted, long limit) {
        return limit >= Policy.UNLIMITED ? 0 : used + wanted - limit;
    }

    private static long sumOfLargest(int count, List<Occupant> candidates, ToLongFunction<Occupant> size) {
        long[] sizes = new long[candidates.size()];
        Arrays.setAll(sizes, at -> size.applyAsLong(candidates.get(at)));
        Arrays.sort(sizes);
        long sum = 0;
        for (int at = Math.max(0, sizes.length - count); at < sizes.length; at++) {
            sum += sizes[at];
        }
        return sum;
    }

    /** The first thing that keeps a task from fitting. */
    public enum Shortage {
        NONE,
        EXECUTORS,
        LOAD,
        NAMED,
        EXCLUSIVITY
    }

    /** All that the rule reads of a task, so that tasks with equal requests fit alike. */
    record Request(int executors, int load, Amounts named, boolean exclusive) {
        static Request of(Task task) {
            return new Request(
                    task.executors(), task.load(), task.resources(), task.spec().exclusive());
        }

        boolean isOf(Task task) {
            return executors == task.executors()
                    && load == task.load()
                    && exclusive == task.spec().exclusive()
                    && (named == task.resources() || named.equals(task.resources()));
        }
    }
}
