package io.jenkins.plugins.fairlane.ticket;

import com.thoughtworks.xstream.converters.Converter;
import com.thoughtworks.xstream.converters.MarshallingContext;
import com.thoughtworks.xstream.converters.UnmarshallingContext;
import com.thoughtworks.xstream.io.HierarchicalStreamReader;
import com.thoughtworks.xstream.io.HierarchicalStreamWriter;
import hudson.model.Computer;
import hudson.model.Executor;
import hudson.model.InvisibleAction;
import hudson.model.Queue;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.WorkUnit;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.actions.PersistentAction;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * One attempt of a task to get an executor and use it. The same instance sits on the queue item, on a Pipeline's {@code node} step and on a
 * freestyle build, and is stored with each of them. It publishes two immutable values, which any thread may read and
 * only the {@link StateWriter} replaces. A preempted task briefly has two tickets.
 */
@Restricted(NoExternalUse.class)
public final class Ticket extends InvisibleAction implements PersistentAction {
    private final TaskLog log = new TaskLog();
    private volatile TaskState state;
    private volatile Progress progress;
    private volatile @Nullable Refusal refusal;
    private @Nullable Resolved resolved;

    /** @param step the node that starts its {@code node} step, if it is a block's and that is known */
    public Ticket(TaskState state, @Nullable FlowNode step) {
        this.state = state;
        this.progress = step == null ? Progress.NONE : Progress.NONE.linked(Progress.Link.DONE, step);
    }

    public static @Nullable Ticket of(Queue.Item item) {
        return item.getAction(Ticket.class);
    }

    /** The ticket of a {@code node} step, given the node that starts the step (not the one that starts its body). */
    public static @Nullable Ticket of(FlowNode node) {
        return node.getPersistentAction(Ticket.class);
    }

    /** The ticket of what an executor runs. */
    public static @Nullable Ticket of(Executor executor) {
        WorkUnit unit = executor.getCurrentWorkUnit();
        return unit == null ? null : of(unit.context.item);
    }

    /** The tickets of those items that have one. */
    public static Stream<Ticket> among(Stream<? extends Queue.Item> items) {
        return items.map(Ticket::of).filter(Objects::nonNull);
    }

    public static Stream<Ticket> inQueue() {
        return among(Stream.of(Queue.getInstance().getItems()));
    }

    public String id() {
        return state.origin().id();
    }

    public TaskState state() {
        return state;
    }

    public Progress progress() {
        return progress;
    }

    public TaskLog log() {
        return log;
    }

    /** The latest. It is only shown, and decides nothing. */
    public @Nullable Refusal refusal() {
        return refusal;
    }

    public void refused(@Nullable Refusal latest) {
        refusal = latest;
    }

    /** For any thread. A pass follows if it is news. */
    public void report(UnaryOperator<Progress> change) {
        // In this order: whatever the writer has yet to apply when the view is read, it will apply this with it.
        StateWriter.post(() -> advance(change));
        Progress known = progress;
        if (!change.apply(known).equals(known)) {
            StateWriter.requestPass();
        }
    }

    /** For any thread, before the task's executor ends. */
    public void measured(Measured used) {
        StateWriter.post(() -> advance(known -> known.having(used)));
    }

    /** For the writer, as is all that follows. */
    public void update(UnaryOperator<TaskState> change) {
        TaskState next = change.apply(state);
        if (next != state) {
            StateWriter.check();
            state = next;
        }
    }

    void advance(UnaryOperator<Progress> change) {
        StateWriter.check();
        progress = change.apply(progress);
    }

    /** The task as the engine sees it. It is worked out again only when the ticket, its pool or the policy changes. */
    public Task task(Fleet fleet) {
        Pool home = fleet.agentsOf(state.label()).home();
        boolean sameRules = resolved != null && resolved.policy() == fleet.policy() && resolved.home() == home;
        if (!sameRules || resolved.state() != state) {
            Task task = sameRules && state.asksAs(resolved.state())
                    ? state.toTask(resolved.task().spec())
                    : state.toTask(fleet.policy(), home);
            resolved = new Resolved(fleet.policy(), home, state, task);
        }
        return resolved.task();
    }

    /** Finished builds keep their tickets, which must not keep policies and flow graphs alive. */
    public void release() {
        advance(ended -> Progress.NONE);
        resolved = null;
        refusal = null;
        log.close();
    }

    /** Why Jenkins or another plugin refuses it on one agent. Those words may name other people's jobs. */
    public record Refusal(String agent, CauseOfBlockage cause) {
        /** Jenkins shows them to whoever may read the item, but only while the agent has an executor to offer. */
        public boolean isShownByJenkins() {
            Computer computer = Jenkins.get().getComputer(agent);
            return computer != null
                    && computer.isOnline()
                    && computer.countIdle() > 0
                    && !Jenkins.get().isQuietingDown();
        }
    }

    private record Resolved(Policy policy, Pool home, TaskState state, Task task) {}

    /** Jenkins' XStream finds this by its name. */
    public static final class ConverterImpl implements Converter {
        @Override
        @SuppressWarnings("rawtypes") // XStream's own signature
        public boolean canConvert(Class type) {
            return type == Ticket.class;
        }

        @Override
        public void marshal(Object source, HierarchicalStreamWriter writer, MarshallingContext context) {
            context.convertAnother(((Ticket) source).state);
        }

        @Override
        public Object unmarshal(HierarchicalStreamReader reader, UnmarshallingContext context) {
            TaskState stored = (TaskState) context.convertAnother(null, TaskState.class);
            // One that is damaged fails to load, and its item gets a new one.
            Objects.requireNonNull(stored.origin());
            Objects.requireNonNull(stored.label());
            return new Ticket(stored, null);
        }
    }
}
