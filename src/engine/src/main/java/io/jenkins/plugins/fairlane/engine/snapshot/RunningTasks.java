package io.jenkins.plugins.fairlane.engine.snapshot;

import java.util.AbstractCollection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The tasks that run, and where. It can serve many passes, which then read only those on the agents that they look at.
 * Every list has them in the order given, and is not to be changed.
 */
public final class RunningTasks extends AbstractCollection<Running> {
    public static final RunningTasks NONE = new RunningTasks(List.of());

    private final Collection<Running> all;

    /** Made when first asked for, since a pass over an empty queue never does. */
    private volatile @Nullable Index index;

    public RunningTasks(Collection<Running> all) {
        this.all = all;
    }

    public List<Task> tasks() {
        return index().tasks;
    }

    public List<Running> on(String agent) {
        return index().byAgent.getOrDefault(agent, OnAgent.NOTHING).runs;
    }

    /** How many of the agent's executors they hold. */
    public int executorsOn(String agent) {
        return index().byAgent.getOrDefault(agent, OnAgent.NOTHING).executors;
    }

    /** Those that name a parent. */
    public List<Running> nested() {
        return index().nested;
    }

    /** Those that ask for named resources. */
    public List<Running> holders() {
        return index().holders;
    }

    public boolean hasExclusive() {
        return index().hasExclusive;
    }

    /** Whether both have the same tasks in the same order. */
    public boolean isSameAs(RunningTasks other) {
        return this == other || List.copyOf(all).equals(List.copyOf(other.all));
    }

    @Override
    public Iterator<Running> iterator() {
        return all.iterator();
    }

    @Override
    public int size() {
        return all.size();
    }

    private Index index() {
        Index known = index;
        if (known == null) {
            known = new Index(all);
            index = known;
        }
        return known;
    }

    private static final class Index {
        private final List<Task> tasks;
        private final Map<String, OnAgent> byAgent = new HashMap<>();
        private final List<Running> nested = new ArrayList<>();
        private final List<Running> holders = new ArrayList<>();
        private boolean hasExclusive;

        Index(Collection<Running> all) {
            tasks = new ArrayList<>(all.size());
            for (Running run : all) {
                Task task = run.task();
                tasks.add(task);
                OnAgent own = byAgent.computeIfAbsent(run.agent(), absent -> new OnAgent());
                own.runs.add(run);
                own.executors += task.executors();
                if (task.parent() != null) {
                    nested.add(run);
                }
                if (!task.resources().isEmpty()) {
                    holders.add(run);
                }
                hasExclusive |= task.spec().exclusive();
            }
        }
    }

    private static final class OnAgent {
        private static final OnAgent NOTHING = new OnAgent();

        private final List<Running> runs = new ArrayList<>(4);
        private int executors;
    }
}
