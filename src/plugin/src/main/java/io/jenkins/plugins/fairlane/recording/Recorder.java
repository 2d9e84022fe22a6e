package io.jenkins.plugins.fairlane.recording;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.InitMilestone;
import hudson.init.Initializer;
import hudson.init.Terminator;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.ScheduleListener;
import io.jenkins.plugins.fairlane.report.record.RecordedAgent;
import io.jenkins.plugins.fairlane.report.record.RecordedRun;
import io.jenkins.plugins.fairlane.report.usage.Gap;
import io.jenkins.plugins.fairlane.report.usage.Held;
import io.jenkins.plugins.fairlane.report.usage.Moves;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Endings;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import jenkins.util.AtmostOneTaskExecutor;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Notes ended runs and changes of agents under the queue lock, and has another thread write them. */
@Extension
@Restricted(NoExternalUse.class)
public final class Recorder implements ScheduleListener {
    private static final String GAP = "Fairlane's record of past builds has a gap: ";

    /** If the disk hangs, the record gets a gap rather than the controller running out of memory. */
    static final int MOST_UNWRITTEN = 50_000;

    final Archive archive = new Archive();
    private final BlockingQueue<RecordLine> unwritten = new LinkedBlockingQueue<>(MOST_UNWRITTEN);
    private final AtmostOneTaskExecutor<Boolean> writer =
            new AtmostOneTaskExecutor<>(() -> Hook.HOUSEKEEPING.run(this::write));
    private final AtomicLong overflowed = new AtomicLong();

    /** A run is of no use without its agent, so agents' lines that were lost go with the next write, by name. */
    private final Map<String, RecordedAgent> lostAgents = new ConcurrentHashMap<>();

    /** The days that have lost runs since the last write. */
    private final Set<LocalDate> missed = ConcurrentHashMap.newKeySet();

    /** What is to be noted of gaps, which needs the disk. */
    private final Queue<Runnable> chores = new ConcurrentLinkedQueue<>();

    private volatile boolean on;
    private volatile boolean stopping;
    private @Nullable LocalDate closedOn;
    private @Nullable Snapshot previous;
    private final FleetChanges fleet = new FleetChanges();

    public static Recorder get() {
        return ExtensionList.lookupSingleton(Recorder.class);
    }

    /** No file is written for this until the mode changes. Before the record begins, past builds are read instead. */
    @Initializer(after = InitMilestone.JOB_CONFIG_ADAPTED, fatal = false)
    public static void noteStartWhileOff() throws IOException {
        Archive archive = get().archive;
        if (!TicketOffice.isOpen() && !archive.record.days().isEmpty()) {
            archive.gaps.add(new Gap(Gap.Cause.OFF, Days.today(), LocalDate.MAX));
        }
    }

    @Terminator
    public static void writeBeforeShutdown() {
        get().stopping = true;
        get().write();
    }

    @Override
    public void ended(Ticket ticket, Running run, Outcome outcome, double time) {
        RecordedRun.Details details =
                ExtensionList.lookupSingleton(TaskDetails.class).take(ticket, requestsOf(run, previous));
        RecordedRun ended = TaskDetails.run(
                ticket.state(), run.task(), placeOf(run, previous), run.started(), time, outcome, details);
        note(RecordLine.of(ended).holding(heldBy(run)));
    }

    /** Each day's file lists all agents once, so that it stands without the days before it. */
    @Override
    public void passed(PassReport report) {
        Snapshot snapshot = report.snapshot();
        Snapshot before = previous;
        previous = snapshot;
        boolean all = before == null || !Days.dayOf(before.now()).equals(Days.dayOf(snapshot.now()));
        if (Endings.get().takeLoss()) {
            missed.add(Days.today());
        }
        if (all || !on) {
            on = true;
            LocalDate today = Days.dayOf(snapshot.now());
            chores.add(() -> archive.gaps.end(today));
            writer.submit();
        }
        if (all || before.fleet() != snapshot.fleet() || !before.offline().equals(snapshot.offline())) {
            fleet.note(snapshot, all, this::note);
        }
    }

    @Override
    public void switchedOff() {
        on = false;
        Gap gap = new Gap(Gap.Cause.OFF, Days.today(), LocalDate.MAX);
        chores.add(() -> {
            archive.gaps.add(gap);
            saveNotes();
        });
        writer.submit();
    }

    /** The days that can be replayed. */
    public Days kept() {
        return new Days(archive.record.kept(Days.today()).from(), Days.today());
    }

    /** What runs or waits, as if it were aborted now. One that ends meanwhile is in the record too, with the same id. */
    public List<RecordedRun> unfinished() {
        return archive.days > 0 ? UnfinishedTasks.now() : List.of();
    }

    /** Everything that is kept, oldest day first, with the names that jobs have now. */
    void read(Consumer<RecordLine> reader) throws IOException {
        write();
        Days kept = archive.record.kept(Days.today());
        Moves moves = MoveLog.get().moves();
        Consumer<RecordLine> renaming = line -> reader.accept(line.after(moves));
        archive.rebuilt.read(kept, renaming);
        archive.record.read(kept, renaming);
    }

    /** With all that has been noted so far. */
    Archive upToDate() throws IOException {
        write();
        archive.load(Days.today());
        return archive;
    }

    void writeSoon() {
        if (on) {
            writer.submit();
        }
    }

    /** Its agent, or the cloud that made one just for it. */
    static String placeOf(Running run, @Nullable Snapshot seen) {
        Host host = seen == null ? null : seen.fleet().host(run.agent());
        return host != null && host.isSlot()
                ? Cloud.hostName(host.requireCloud().name())
                : run.agent();
    }

    /** None unless it runs in a pod. */
    static Size requestsOf(Running run, @Nullable Snapshot seen) {
        Host host = seen == null ? null : seen.fleet().host(run.agent());
        return host != null
                        && host.booksRequests()
                        && seen.fleet().knows(run.task().label())
                ? seen.agentsOf(run.task()).requestsOf(run.task())
                : Size.NONE;
    }

    static Held heldBy(Running run) {
        return Held.of(run.task().spec(), Entries.siteOf(run.agent()));
    }

    void note(RecordLine entry) {
        if (!archive.recent.add(entry)) {
            missed.add(Days.today());
        }
        if (archive.days > 0) {
            if (!unwritten.offer(entry)) {
                overflowed.incrementAndGet();
                lose(entry);
            }
            writer.submit();
        }
    }

    private void lose(RecordLine entry) {
        Optional.ofNullable(entry.run()).ifPresent(run -> missed.add(Days.dayOf(run.ended())));
        Optional.ofNullable(entry.agent())
                .ifPresent(agent ->
                        lostAgents.merge(agent.name(), agent, (one, other) -> one.time() > other.time() ? one : other));
    }

    private synchronized void write() {
        List<RecordLine> entries = new ArrayList<>();
        unwritten.drainTo(entries);
        lostAgents.keySet().forEach(name -> entries.add(RecordLine.of(lostAgents.remove(name))));
        long dropped = overflowed.getAndSet(0);
        if (dropped > 0) {
            Problems.warn("record overflow", GAP + dropped + " entries came faster than the disk took them");
        }
        LocalDate today = Days.today();
        try {
            if (!entries.isEmpty() || on && !today.equals(closedOn)) {
                append(today, entries);
            }
            for (LocalDate day : missed) {
                missed.remove(day);
                archive.lost(day);
            }
            Stream.generate(chores::poll).takeWhile(Objects::nonNull).forEach(Runnable::run);
            if (on) {
                saveNotes();
            }
        } catch (LinkageError closed) {
            // Builds still end after Jenkins has closed the plugins' class loaders, Jackson's among them.
            if (!stopping) {
                throw closed;
            }
        }
    }

    /** A day without entries gets its file too, which tells it from one on which Fairlane was off. */
    private void append(LocalDate today, List<RecordLine> entries) {
        if (!today.equals(closedOn)) {
            closedOn = today;
            Hook.HOUSEKEEPING.run(() -> {
                archive.load(today);
                archive.close(today, FairlaneSettings.get().policy());
            });
        }
        if (archive.days > 0 && !archive.record.append(today, entries)) {
            entries.forEach(this::lose);
        }
    }

    /** They mean nothing without a record. */
    private void saveNotes() {
        if (archive.days > 0 && Files.isDirectory(archive.record.folder)) {
            archive.gaps.saveChanges();
            MoveLog.get().save();
        }
    }
}
