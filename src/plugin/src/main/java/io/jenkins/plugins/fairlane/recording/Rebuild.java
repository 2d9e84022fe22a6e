package io.jenkins.plugins.fairlane.recording;

import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.InitMilestone;
import hudson.init.Terminator;
import hudson.model.Item;
import hudson.model.listeners.ItemListener;
import io.jenkins.plugins.fairlane.controller.Format;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.controller.StoredFile;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import io.jenkins.plugins.fairlane.pipeline.Feature;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.ScheduleListener;
import io.jenkins.plugins.fairlane.report.usage.Gap;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Reads the builds from before the record, once for each Jenkins home: at first those that scheduling and a what-if
 * need, and the rest of the year on request. If it is stopped, it goes on from there at the next chance.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class Rebuild extends ItemListener implements ScheduleListener {
    private static final long PATIENCE_SECONDS = 10;

    private final StoredFile<RebuildState> file = stateFile();

    private final AtomicBoolean due = new AtomicBoolean(true);

    /** By the wall clock, as Jenkins times its builds. Tasks that end later are recorded as they end. */
    private volatile double firstPass = Double.POSITIVE_INFINITY;

    private volatile CompletableFuture<Void> work = CompletableFuture.completedFuture(null);
    private volatile @Nullable PastBuildScan scan;
    private volatile @Nullable RebuildState state;
    private volatile boolean yearRequested;
    private volatile boolean finished;
    private volatile boolean terminating;

    public static Rebuild get() {
        return ExtensionList.lookupSingleton(Rebuild.class);
    }

    @Terminator
    public static void stop() {
        get().terminating = true;
        get().work
                .copy()
                .completeOnTimeout(null, PATIENCE_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    @Override
    public void passed(PassReport report) {
        if (Double.isInfinite(firstPass)) {
            firstPass = System.currentTimeMillis() / 1000.0 - report.nanos() / 1e9;
        }
        if (due.get() && isReady(report) && due.compareAndSet(true, false)) {
            work = work.thenCompose(earlier -> Hook.REBUILD.inBackground(this::rebuild));
        }
    }

    /** A job that has been read must not be read again under its new name. */
    @Override
    public void onLocationChanged(Item item, String from, String to) {
        Hook.EVENT.run(() -> Optional.ofNullable(scan)
                .map(running -> running.scan)
                .or(() -> Optional.ofNullable(state).map(RebuildState::scan))
                .ifPresent(position -> position.rename(from, to)));
    }

    /** Whether nothing is being read, or about to be. */
    public boolean isFinished() {
        return finished;
    }

    /** The last day that lacks builds until {@link #requestYear}; empty if none does, or no request can be made now. */
    public Optional<LocalDate> lastUnreadDay() {
        return Optional.ofNullable(state)
                .filter(known -> finished && known.scan() == null && TicketOffice.isOpen())
                .map(RebuildState::unreadBefore)
                .map(Days::dayOf);
    }

    /** Has the rest of the last year read, for the daily totals. */
    public void requestYear() {
        if (lastUnreadDay().isPresent()) {
            yearRequested = true;
            finished = false;
            due.set(true);
            StateWriter.requestPass();
        }
    }

    /** How far it has come; null unless it is under way. */
    public @Nullable String progress() {
        String coming = yearRequested && !finished ? "Fairlane is about to read past builds." : null;
        return Optional.ofNullable(scan).map(PastBuildScan::progress).orElse(coming);
    }

    /** What it has come to; null if it has found nothing. */
    public @Nullable String summary() {
        RebuildState known = state;
        return known == null || known.builds() + known.unreadable() == 0
                ? null
                : "Up to " + Days.dayOf(known.until()) + ", figures come from Jenkins' own past builds. "
                        + (known.scan() == null ? "" : "Reading them has not come to its end. ")
                        + RebuildState.counts(known.builds(), known.unreadable());
    }

    /**
     * What the days from before the record lack.
     *
     * @param first the record's first day
     */
    List<Gap> gaps(Archive archive, LocalDate first) {
        // While the mode is off, nothing else reads the file.
        RebuildState known = Optional.ofNullable(state)
                .or(() -> stateFile().readInPlace(Function.identity()))
                .orElse(null);
        if (known == null) {
            return List.of(new Gap(Gap.Cause.UNREAD, LocalDate.MIN, first));
        }
        List<Gap> gaps = new ArrayList<>(archive.rebuiltGaps.gaps());
        known.unchecked(archive.rebuiltGaps).ifPresent(gaps::add);
        if (known.scan() != null || known.unreadBefore() != null) {
            gaps.add(new Gap(Gap.Cause.UNREAD, LocalDate.MIN, Days.dayOf(known.unreadUntil())));
        }
        return gaps;
    }

    private static StoredFile<RebuildState> stateFile() {
        return new StoredFile<>(
                RecordFiles.home().resolve("rebuild.json"),
                Format.json(RebuildState.class, 2, new ObjectMapper()),
                "what has been read of past builds stays as it is");
    }

    /** Not while Pipeline still loads the builds that were running, or it could load one twice. */
    private static boolean isReady(PassReport report) {
        return report.snapshot().phase() == Phase.NORMAL
                && Jenkins.get().getInitLevel() == InitMilestone.COMPLETED
                && Recorder.get().archive.days > 0
                && (!Feature.RECOVERY.isOn() || Blocks.areLoaded());
    }

    private void rebuild() throws IOException, InterruptedException {
        Archive archive = Recorder.get().archive;
        boolean paused = (state != null || open(archive))
                && scan(archive)
                && Objects.requireNonNull(state).scan() != null;
        finished = !paused;
        if (paused && !terminating) {
            due.set(true);
        }
    }

    /** Goes on with the scan that is under way, or has been requested. Returns false if the files cannot be written. */
    private boolean scan(Archive archive) throws IOException, InterruptedException {
        RebuildState known = Objects.requireNonNull(state);
        if (known.scan() == null) {
            double from = Days.startOf(Days.today().minusDays(TotalsFiles.DAYS));
            return known.unreadBefore() == null || !yearRequested || store(known.scanning(from)) && scan(archive);
        }
        PastBuildScan running =
                new PastBuildScan(archive, known, () -> !terminating && TicketOffice.isOpen(), this::store);
        scan = running;
        try {
            return running.run();
        } finally {
            scan = null;
        }
    }

    /** Finds out where to go on. Returns false if the files cannot be used. */
    private boolean open(Archive archive) throws IOException {
        boolean existed = file.exists();
        RebuildState stored = file.read(Function.identity()).orElse(null);
        if (stored != null) {
            RebuildState.Scan stopped = stored.scan();
            if (stopped != null && stopped.writing()) {
                // Nothing tells how much of the batch is on disk, and no build may count twice.
                return archive.clearRebuilt() && store(RebuildState.first(stored.until(), stopped.from()));
            }
            state = stored;
            return true;
        }
        if (file.exists()) {
            return false;
        }
        double until = Math.min(firstPass, archive.beginning());
        if (existed && !archive.rebuiltTotals.days().isEmpty()) {
            // Jenkins may have discarded those builds since, so reading anew could lose their totals.
            return store(new RebuildState(until, 0, 0, null, null));
        }
        // A build may have begun on the day before the first that the record keeps.
        double from = Days.startOf(Recorder.get().kept().from().minusDays(1));
        return archive.clearRebuilt() && store(RebuildState.first(until, from));
    }

    private boolean store(RebuildState next) {
        boolean written = file.write(next);
        if (written) {
            state = next;
        }
        return written;
    }
}
