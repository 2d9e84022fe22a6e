package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * What some tasks take of one agent, and the one rule of whether another fits beside them. Only this class knows which
 * kinds of resource there are.
 */
public final class Resources {
    private static final Resources NOTHING = new Resources();

    private long executors;
    private long load;
    private long slots;
    private int tasks;
    private int exclusiveTasks;

    /** Whether the task would fit the agent if that were empty. */
    public static boolean isLargeEnough(Host host, Task task) {
        return NOTHING.shortageFor(task, host, 0) == Shortage.NONE;
    }

    /** @param ofOwnBuild how many of these tasks belong to the task's build */
    public Shortage shortageFor(Task task, Host host, int ofOwnBuild) {
        if (missingExecutors(task, host) > 0) {
            return Shortage.EXECUTORS;
        }
        if (excessLoad(task, host) > 0) {
            return Shortage.LOAD;
        }
        return tasks > ofOwnBuild && isExclusive(task, host, exclusiveTasks > 0) ? Shortage.EXCLUSIVITY : Shortage.NONE;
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

    /** For what a cloud's agents take that no single task's end frees. */
    void countAgents(int agents, int theirLoad) {
        slots += agents;
        load += theirLoad;
    }

    /**
     * @param executorsOnly whether all else that the task takes is overlooked
     * @param sign 1 to add it, -1 to take it away
     */
    public void count(Task task, boolean executorsOnly, int sign) {
        executors += (long) sign * task.executors();
        slots += sign;
        if (!executorsOnly) {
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
        copy.tasks = tasks;
        copy.exclusiveTasks = exclusiveTasks;
        return copy;
    }

    /** Whether the task may share the agent with its own build only. */
    static boolean isExclusive(Task task, Host host, boolean besideExclusiveTask) {
        return !host.isCloud()
                && (besideExclusiveTask || host.exclusive() || task.spec().exclusive());
    }

    /** False if no choice of so many of the candidates frees enough for the task. */
    boolean mayBeFreedBy(int count, List<Occupant> candidates, Task task, Host host) {
        return sumOfLargest(count, candidates, Task::load) >= excessLoad(task, host)
                && sumOfLargest(count, candidates, Task::executors) >= missingExecutors(task, host);
    }

    private long missingExecutors(Task task, Host host) {
        return (host.isCloud() ? slots + 1 : executors + task.executors()) - host.executors();
    }

    private long excessLoad(Task task, Host host) {
        return host.maxLoad() == Policy.UNLIMITED ? 0 : load + task.load() - host.maxLoad();
    }

    private static long sumOfLargest(int count, List<Occupant> candidates, ToIntFunction<Task> size) {
        int[] sizes = new int[candidates.size()];
        Arrays.setAll(sizes, at -> size.applyAsInt(candidates.get(at).task()));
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
        EXCLUSIVITY
    }

    /** All that the rule reads of a task, so that tasks with equal requests fit alike. */
    record Request(int executors, int load, boolean exclusive) {
        static Request of(Task task) {
            return new Request(task.executors(), task.load(), task.spec().exclusive());
        }

        boolean isOf(Task task) {
            return executors == task.executors()
                    && load == task.load()
                    && exclusive == task.spec().exclusive();
        }
    }
}
