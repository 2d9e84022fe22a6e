package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.history.Needs;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.policy.Sizing;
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

    /** Packing to exactly the cores leaves them idle, since tasks seldom use their largest mean. */
    private static final double MOST_BOOKED_PER_CORE = 1.5;

    /** An agent is nearly out of memory when less is free than both this part of it, and the amount below. */
    private static final double LEAST_FREE_PART = 0.1;

    private static final int LEAST_FREE_MB = 8192;

    private long executors;
    private long load;
    private long slots;
    private Amounts named = Amounts.NONE;
    private int tasks;
    private int exclusiveTasks;

    /** In thousandths, so that a sum does not depend on its order. */
    private long milliCpus;

    private long memoryMb;
    private long usedMemoryMb;
    private int occupying;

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

    /** The same for a task of the shape, with its cores and its memory. */
    Shortage shortageFor(Task task, Shape shape, AgentState agent, Limits limits, int ofOwnBuild) {
        Shortage shortage = shortageFor(task, limits, ofOwnBuild);
        // Exclusivity comes last, since it is the one thing that the task's own build lifts.
        Shortage ofSize = shortage == Shortage.NONE || shortage == Shortage.EXCLUSIVITY
                ? shortageOfSize(shape, agent)
                : Shortage.NONE;
        return ofSize == Shortage.NONE ? shortage : ofSize;
    }

    /** A cloud's quota is a limit like any other. */
    Shortage shortageOf(Size requests, Size quota) {
        if (quota.memoryMb() > 0 && requests.memoryMb() > 0 && memoryMb + requests.memoryMb() > quota.memoryMb()) {
            return Shortage.MEMORY;
        }
        return quota.cpus() > 0 && requests.cpus() > 0 && milliCpus + milli(requests.cpus()) > milli(quota.cpus())
                ? Shortage.CPUS
                : Shortage.NONE;
    }

    /** What is booked. */
    Size size() {
        return Size.of(milliCpus / 1000.0, (int) Math.min(Integer.MAX_VALUE, memoryMb));
    }

    /** The booked parts of so many cores and so much memory, added up. */
    double bookedPartOf(Size size) {
        return (size.cpus() > 0 ? milliCpus / (1000 * size.cpus()) : 0)
                + (size.memoryMb() > 0 ? (double) memoryMb / size.memoryMb() : 0);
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

    void count(Booked booked, int sign) {
        milliCpus += sign * milli(booked.size().cpus());
        countMemory((long) sign * booked.size().memoryMb(), (long) sign * booked.usedMemoryMb());
        occupying += booked.occupies() ? sign : 0;
    }

    void countMemory(long booked, long used) {
        memoryMb += booked;
        usedMemoryMb += used;
    }

    /** Adds the cores and the memory of other agents' tasks, which leave this agent as empty as it is. */
    void countSizeOf(Resources others, int sign) {
        milliCpus += sign * others.milliCpus;
        countMemory(sign * others.memoryMb, sign * others.usedMemoryMb);
    }

    void count(Occupant occupant, Amounts taken, boolean overlooked, int sign) {
        count(occupant.task(), taken, overlooked, sign);
        if (!overlooked) {
            count(occupant.booked(), sign);
        }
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
        copy.occupying = occupying;
        copy.countSizeOf(this, 1);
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

    /** An empty agent takes anything, so that no task is stuck on a learned figure. */
    private Shortage shortageOfSize(Shape shape, AgentState agent) {
        Host host = agent.host();
        Size size = host.limits().size();
        Needs needs = shape.needs();
        if (host.isCloud()) {
            return shortageOf(shape.requests(), size);
        }
        if (needs == null || size.isNone() || occupying == 0) {
            return Shortage.NONE;
        }
        if (host.pool().sizing() == Sizing.PACK) {
            return shortageOf(
                    needs.orElse(agent.guess()), new Size(MOST_BOOKED_PER_CORE * size.cpus(), size.memoryMb()));
        }
        if (needs.known().memoryMb() > 0) {
            return shortageOf(needs.known(), new Size(0, size.memoryMb()));
        }
        return size.memoryMb() > 0
                        && size.memoryMb() - usedMemoryMb < Math.min(LEAST_FREE_MB, LEAST_FREE_PART * size.memoryMb())
                ? Shortage.MEMORY
                : Shortage.NONE;
    }

    private static long milli(double cpus) {
        return Math.round(1000 * cpus);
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
        MEMORY,
        CPUS,
        EXCLUSIVITY
    }

    /** All that the rule reads of a task beside its size, so that tasks with equal requests fit alike. */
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
