package io.jenkins.plugins.fairlane.sizing;

import hudson.remoting.VirtualChannel;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.AgentSample;
import io.jenkins.plugins.fairlane.engine.snapshot.Machine;
import io.jenkins.plugins.fairlane.fleet.Measuring;
import io.jenkins.plugins.fairlane.sizing.agent.Probe;
import io.jenkins.plugins.fairlane.sizing.agent.Reading;
import io.jenkins.plugins.fairlane.ticket.Assignment;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The calls to one agent, its latest answer, and its tasks that are measured. Nothing waits while it holds the lock. */
final class AgentLink {
    private static final Duration VALID_FOR = Duration.ofSeconds(30);

    private final Map<Ticket, Watch> watches = new HashMap<>();

    /** Those whose last figures have been taken, until their executors have ended. */
    private final Set<Ticket> finished = new HashSet<>();

    private final List<Call> unanswered = new ArrayList<>();
    private @Nullable VirtualChannel channel;
    private String connection = "";
    private long calls;
    private boolean measured;
    private boolean idleCpusWanted;

    /** Whether the latest call on this channel had the agent measure. */
    private boolean told;

    private boolean otherSystem;
    private @Nullable Call latest;

    /** Kept while the agent is away, since each change makes a new fleet. */
    private @Nullable Machine machine;

    /** @param current null while it is offline */
    synchronized void update(@Nullable VirtualChannel current, boolean isMeasured, boolean wantsIdleCpus) {
        if (current != channel) {
            channel = current;
            connection = UUID.randomUUID().toString();
            calls = 0;
            told = false;
            otherSystem = false;
            latest = null;
            unanswered.clear();
            watches.replaceAll((ticket, watch) -> watch.interrupted());
        }
        measured = isMeasured;
        idleCpusWanted = wantsIdleCpus;
        if (!measured) {
            watches.clear();
            finished.clear();
            machine = null;
        }
    }

    /** Some of the task's processes cannot be seen. */
    synchronized void seenInPart(Ticket ticket) {
        watches.computeIfPresent(ticket, (same, watch) -> watch.interrupted());
    }

    synchronized void forget(Ticket ended) {
        watches.remove(ended);
        finished.remove(ended);
    }

    /** Calls an agent that has just connected, or whose sizing has been switched on or off. */
    synchronized @Nullable Call greet() {
        return told != measured || calls == 0 && idleCpusWanted ? call(null) : null;
    }

    /** Calls it, unless there is nothing to ask, or it still owes an answer. */
    synchronized @Nullable Call sample() throws InterruptedException {
        collect();
        return unanswered.isEmpty() && (measured && !otherSystem || idleCpusWanted) ? call(null) : null;
    }

    /** Whether the task could be measured, and is not. */
    synchronized boolean lacks(Ticket ticket) {
        return takesTasks() && !watches.containsKey(ticket) && !finished.contains(ticket) && !hasEnded(ticket);
    }

    synchronized void begin(Ticket ticket, Watch watch) throws InterruptedException {
        if (watch.fromStart() ? takesTasks() : lacks(ticket)) {
            watches.put(ticket, watch);
            // One that is late hears of it with its next sample.
            if (!isLate()) {
                call(null);
            }
        }
    }

    /** Has the agent scan now, and waits for that unless the agent is late already. Null if it was not called. */
    @Nullable
    Call scan(Ticket ticket) throws InterruptedException {
        Call last;
        synchronized (this) {
            Watch watch = watches.get(ticket);
            last = watch == null || !takesTasks() || isLate() ? null : call(watch.mark());
        }
        if (last != null) {
            last.await();
        }
        return last;
    }

    /** The task's last figures. Null if nothing of it was seen. */
    Watch.@Nullable Result finish(Ticket ticket) throws InterruptedException {
        Call last = scan(ticket);
        synchronized (this) {
            if (measured && !hasEnded(ticket)) {
                finished.add(ticket);
            }
            collect();
            Watch watch = watches.remove(ticket);
            Call source = last != null && last.reading() != null ? last : latest;
            Reading.OfTask figures = watch == null || source == null
                    ? null
                    : readingOf(source).tasks().get(watch.mark());
            return figures == null || figures.peakMemoryMb() == 0
                    ? null
                    : watch.result(
                            figures,
                            source == last,
                            machine == null ? 0 : machine.size().memoryMb());
        }
    }

    /** Takes the answers that have come. */
    synchronized void collect() throws InterruptedException {
        for (Iterator<Call> open = unanswered.iterator(); open.hasNext(); ) {
            Call call = open.next();
            if (call.isOver()) {
                open.remove();
                if (call.reading() != null && (latest == null || call.number > latest.number)) {
                    take(call);
                }
            }
        }
    }

    synchronized Measuring state() {
        if (!measured || otherSystem) {
            return measured ? Measuring.OTHER_SYSTEM : Measuring.OFF;
        }
        return machine != null && latestSample() != null ? Measuring.MEASURED : Measuring.NO_ANSWER;
    }

    synchronized @Nullable Machine machine() {
        return machine;
    }

    /** With the tasks that have ended since, as its available memory is without what they held. */
    synchronized @Nullable AgentSample latestSample() {
        if (latest == null || latest.age().compareTo(VALID_FOR) > 0) {
            return null;
        }
        Reading reading = readingOf(latest);
        Reading.OfMachine own = reading.machine();
        if (!measured || own == null) {
            return idleCpusWanted ? AgentSample.ofIdleCpus(latest.taken, reading.idleCpus()) : null;
        }
        Map<String, Size> tasks = new HashMap<>();
        latest.tasks.forEach((mark, id) -> {
            Reading.OfTask task = reading.tasks().get(mark);
            if (task != null) {
                tasks.put(id, Size.of(task.cpus(), task.memoryMb()));
            }
        });
        return new AgentSample(latest.taken, reading.idleCpus(), own.availableMemoryMb(), Map.copyOf(tasks));
    }

    private void take(Call call) {
        latest = call;
        if (measured && call.measures) {
            Reading.OfMachine own = readingOf(call).machine();
            otherSystem = own == null;
            machine = own == null ? null : new Machine(own.id(), Size.of(own.cpus(), own.memoryMb()));
        }
    }

    synchronized boolean takesTasks() {
        return measured && !otherSystem && channel != null;
    }

    private boolean isLate() throws InterruptedException {
        collect();
        return !unanswered.isEmpty() && unanswered.get(0).age().compareTo(Call.TIME_LIMIT) >= 0;
    }

    private @Nullable Call call(@Nullable String ending) {
        if (channel == null) {
            return null;
        }
        Map<String, String> tasks = new HashMap<>();
        watches.forEach((ticket, watch) -> tasks.put(watch.mark(), ticket.id()));
        told = measured;
        calls++;
        Probe probe = new Probe(connection, calls, measured ? tasks.keySet() : null, ending, idleCpusWanted);
        Call call = new Call(channel, calls, measured, probe, tasks);
        unanswered.add(call);
        return call;
    }

    private static Reading readingOf(Call answered) {
        return Objects.requireNonNull(answered.reading());
    }

    private static boolean hasEnded(Ticket ticket) {
        Assignment assignment = ticket.state().assignment();
        return assignment == null || assignment.ended != null;
    }
}
