package io.jenkins.plugins.fairlane.queue;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Item;
import hudson.model.ItemGroup;
import hudson.model.Job;
import hudson.model.Node;
import hudson.model.listeners.ItemListener;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.hold.HoldStore;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Endings;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jenkins.model.NodeListener;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Lets history, holds and tasks follow jobs and agents that are renamed, and ends history with those that are deleted. It goes
 * first, since a hold does not bind a job under its new name until then.
 */
@Extension(ordinal = 1_000_000)
@Restricted(NoExternalUse.class)
public final class Renames extends ItemListener {
    /** Since the last pass. A job's move is here for each folder above it too, and finds no task the second time. */
    private final List<Move> moves = new ArrayList<>();

    static Renames get() {
        return ExtensionList.lookupSingleton(Renames.class);
    }

    @Override
    public void onLocationChanged(Item item, String from, String to) {
        if (item instanceof Job<?, ?>) {
            ifOpen(memory -> memory.jobs().rename(from, to));
        }
        Hook.EVENT.run(() -> follow(item, from, to));
    }

    /** A folder's tasks follow with its holds, or they would count as not held until their own jobs are reported. */
    private void follow(Item item, String from, String to) {
        List<String> jobs = new ArrayList<>(item instanceof Job<?, ?> ? List.of(to) : List.of());
        if (item instanceof ItemGroup<?> folder) {
            folder.allItems(Job.class).forEach(job -> jobs.add(job.getFullName()));
        }
        Policy policy = FairlaneSettings.get().policy();
        HoldStore.get()
                .change(
                        hold -> hold.afterMove(from, to, jobs, policy),
                        () -> jobs.forEach(job -> moves.add(new Move(from + job.substring(to.length()), job))));
    }

    @Override
    public void onDeleted(Item item) {
        String name = item.getFullName();
        ifOpen(memory -> memory.jobs().remove(name));
    }

    /** For the writer. Tasks that another plugin blocks follow too. Returns whether any job has moved. */
    boolean applyTo(Supplier<Stream<Ticket>> running) {
        if (moves.isEmpty()) {
            return false;
        }
        Map<String, List<Ticket>> byJob = Stream.of(running.get(), Endings.get().unread().stream(), Ticket.inQueue())
                .flatMap(tickets -> tickets)
                .collect(Collectors.groupingBy(ticket -> ticket.state().origin().job()));
        for (Move move : moves) {
            for (Ticket ticket : Objects.requireNonNullElse(byJob.remove(move.from()), List.<Ticket>of())) {
                ticket.update(state -> state.movedTo(move.to()));
                byJob.computeIfAbsent(move.to(), job -> new ArrayList<>()).add(ticket);
            }
        }
        moves.clear();
        return true;
    }

    private static void ifOpen(Consumer<Memory> change) {
        if (TicketOffice.isOpen()) {
            Scheduler.get().post(change);
        }
    }

    private record Move(String from, String to) {}

    @Extension
    public static final class OfAgents extends NodeListener {
        @Override
        protected void onUpdated(Node before, Node after) {
            String from = AgentNames.of(before);
            String to = AgentNames.of(after);
            ifOpen(memory -> memory.renameAgent(from, to));
            if (!from.equals(to)) {
                Hook.EVENT.run(() -> HoldStore.get().change(hold -> hold.afterAgentRename(from, to)));
            }
        }

        @Override
        protected void onDeleted(Node node) {
            String name = AgentNames.of(node);
            ifOpen(memory -> memory.retainAgents(agent -> !agent.equals(name)));
        }
    }
}
