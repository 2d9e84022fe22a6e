package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.history.NestingHistory;
import io.jenkins.plugins.fairlane.engine.policy.Team;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskGroup;
import io.jenkins.plugins.fairlane.engine.snapshot.Work;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps blocks that are known to start nested tasks from taking every executor which those need, by the banker's
 * algorithm. Every other task ends by itself, so only these blocks count. One may start if it could still end, once those
 * that can end before it have.
 */
public final class Deadlocks {
    private final Farm farm;
    private final NestingHistory history;
    private final List<Block> unread = new ArrayList<>();

    /** By task id. A preempted one stays, so that a pass only ever allows less. */
    private final Map<String, Block> blocks = new LinkedHashMap<>();

    private final Map<Question, Boolean> answers = new HashMap<>();
    private boolean hasRunning;
    private @Nullable NestedRoom empty;
    private @Nullable NestedRoom left;

    Deadlocks(Farm farm) {
        this.farm = farm;
        this.history = farm.memory().jobs().nesting();
    }

    public boolean isKnownToNest(Work task) {
        return !history.of(task).isEmpty();
    }

    /** Whether the task may start there, as far as nested tasks go. */
    public boolean allows(Task task, AgentState agent) {
        return allows(task, task, agent);
    }

    /** The same for the tasks of one block, in the group of an example. */
    public boolean allows(Work block, Task example, AgentState agent) {
        List<NestingHistory.Nest> nests = history.of(block);
        if (nests.isEmpty()) {
            return true;
        }
        read();
        // Room that is kept for the task itself is not in its way.
        String kept = blocks.containsKey(example.id()) ? example.id() : null;
        return answers.computeIfAbsent(
                new Question(nests, agent, farm.shape(example), example.team().name(), example.parent(), kept),
                question -> answer(new Block(example, agent.host(), nests)));
    }

    void add(Task task, Host host) {
        if (!history.isEmpty()) {
            unread.add(new Block(task, host, List.of()));
        }
    }

    private void read() {
        if (!hasRunning) {
            hasRunning = true;
            for (Running run : farm.snapshot().running()) {
                Host host = farm.fleet().host(run.agent());
                if (host != null) {
                    read(run.task(), host);
                }
            }
        }
        unread.forEach(placed -> read(placed.task(), placed.host()));
        unread.clear();
    }

    private void read(Task task, Host host) {
        List<NestingHistory.Nest> nests = history.of(task);
        if (!nests.isEmpty()) {
            Block before = blocks.put(task.id(), new Block(task, host, nests));
            if (before != null) {
                left().count(before.host(), before.task(), -1);
            }
            left().count(host, task, 1);
            answers.clear();
        }
    }

    private boolean answer(Block candidate) {
        Task task = candidate.task();
        NestedRoom room = left();
        Block kept = blocks.get(task.id());
        if (kept != null) {
            room = room.copy();
            room.count(kept.host(), task, -1);
        }
        if (canEndAt(candidate, candidate.host(), room)) {
            return true;
        }
        NestedRoom after = room.copy();
        after.count(candidate.host(), task, 1);
        if (hasRoom(candidate, afterOthers(task, after))) {
            return true;
        }
        // Where waiting cannot help, it starts: it may nest nothing this time, and would else wait for ever.
        NestedRoom atBest = farm.nesting().isNested(task) ? afterOthers(task, room.copy()) : empty();
        return !canEndAnywhere(candidate, atBest);
    }

    /** Ends, one by one, the blocks that can end while this task has not. */
    private NestedRoom afterOthers(Task task, NestedRoom room) {
        Map<String, List<Block>> waitingIn = waitingBlocks();
        List<Block> staying = new ArrayList<>(blocks.values());
        staying.removeIf(block -> block.task().id().equals(task.id()));
        for (int before = -1; before != staying.size(); ) {
            before = staying.size();
            Set<String> outer = new HashSet<>();
            outer.add(task.parent());
            staying.forEach(block -> outer.add(block.task().parent()));
            for (Iterator<Block> next = staying.iterator(); next.hasNext(); ) {
                Block block = next.next();
                String id = block.task().id();
                if (!outer.contains(id)
                        && hasRoom(block, room)
                        && waitingIn.getOrDefault(id, List.of()).stream().allMatch(inner -> isFreeToGo(inner, room))) {
                    room.count(block.host(), block.task(), -1);
                    next.remove();
                }
            }
        }
        return room;
    }

    /** By parent, those that wait and are known to nest in turn. Their parents' history need not say so. */
    private Map<String, List<Block>> waitingBlocks() {
        Map<String, List<Block>> byParent = new HashMap<>();
        for (TaskGroup group : farm.waiting().groups()) {
            Block parent = blocks.get(group.key().parent());
            for (Task task : parent == null ? List.<Task>of() : group.tasks()) {
                List<NestingHistory.Nest> nests = blocks.containsKey(task.id()) ? List.of() : history.of(task);
                if (!nests.isEmpty()) {
                    byParent.computeIfAbsent(parent.task().id(), absent -> new ArrayList<>())
                            .add(new Block(task, parent.host(), nests));
                }
            }
        }
        return byParent;
    }

    private boolean isFreeToGo(Block waiting, NestedRoom room) {
        return canEndAnywhere(waiting, room) || !canEndAnywhere(waiting, empty());
    }

    private boolean canEndAnywhere(Block waiting, NestedRoom room) {
        return farm.shape(waiting.task()).agents().stream()
                .anyMatch(agent -> room.hasExecutorOn(agent.host()) && canEndAt(waiting, agent.host(), room));
    }

    private boolean canEndAt(Block waiting, Host host, NestedRoom room) {
        room.count(host, waiting.task(), 1);
        boolean ends = hasRoom(new Block(waiting.task(), host, waiting.nests()), room);
        room.count(host, waiting.task(), -1);
        return ends;
    }

    /** Tasks that the whole farm is too small for, or whose agents are offline, are no reason to hold anything back. */
    private boolean hasRoom(Block block, NestedRoom room) {
        Team team = block.task().team();
        for (NestingHistory.Nest nest : block.nests()) {
            if (!room.holds(nest.tasks(), block.host(), team) && empty().couldHold(nest.tasks(), block.host(), team)) {
                return false;
            }
        }
        return true;
    }

    private NestedRoom empty() {
        empty = empty == null ? new NestedRoom(farm) : empty;
        return empty;
    }

    private NestedRoom left() {
        left = left == null ? empty().copy() : left;
        return left;
    }

    private record Block(Task task, Host host, List<NestingHistory.Nest> nests) {}

    private record Question(
            List<NestingHistory.Nest> nests,
            AgentState agent,
            Shape shape,
            String team,
            @Nullable String parent,
            @Nullable String kept) {}
}
