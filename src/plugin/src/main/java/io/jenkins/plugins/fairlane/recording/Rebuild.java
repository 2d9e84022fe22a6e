package io.jenkins.plugins.fairlane.recording;

import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.Util;
import hudson.init.InitMilestone;
import hudson.init.Terminator;
import hudson.util.TextFile;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.engine.history.JobHistory;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import io.jenkins.plugins.fairlane.pipeline.Feature;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.ScheduleListener;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Reads the builds from before the record, once for each Jenkins home. If it is stopped, it begins anew at the next chance. */
@Extension
@Restricted(NoExternalUse.class)
public final class Rebuild implements ScheduleListener {
    private static final int VERSION = 1;
    private static final long PATIENCE_SECONDS = 10;

    private final ObjectMapper json = new ObjectMapper();
    private final double loaded = System.currentTimeMillis() / 1000.0;
    private final AtomicBoolean begun = new AtomicBoolean();
    private volatile CompletableFuture<Void> work = CompletableFuture.completedFuture(null);
    private volatile @Nullable PastBuildScan scan;
    private volatile @Nullable State finished;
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
        if (!begun.get() && isReady(report) && begun.compareAndSet(false, true)) {
            work = Hook.REBUILD.inBackground(this::rebuild);
        }
    }

    public boolean isFinished() {
        return finished != null;
    }

    /** How far it has come; null unless it is under way. */
    public @Nullable String progress() {
        PastBuildScan running = scan;
        return running == null
                ? null
                : "Fairlane is reading past builds, and is " + running.percent() + "% through the jobs. "
                        + counts(running.builds(), running.unreadable());
    }

    /** What it came to; null if it is not over, or found nothing. */
    public @Nullable String summary() {
        State state = finished;
        return state == null || state.builds() + state.unreadable() == 0
                ? null
                : "Up to " + Days.dayOf(state.until()) + ", figures come from Jenkins' own past builds. "
                        + counts(state.builds(), state.unreadable());
    }

    /** Why a replay may lack builds. */
    Optional<String> caveat() {
        return Optional.ofNullable(progress())
                .or(() -> Optional.ofNullable(finished)
                        .filter(state ->
                                state.unreadable() > 0 && Recorder.get().kept().include(Days.dayOf(state.until())))
                        .map(state -> summary()));
    }

    /** Not while Pipeline still loads the builds that were running, or it could load one twice. */
    private static boolean isReady(PassReport report) {
        return report.snapshot().phase() == Phase.NORMAL
                && Jenkins.get().getInitLevel() == InitMilestone.COMPLETED
                && Recorder.get().archive().days > 0
                && (!Feature.RECOVERY.isOn() || Blocks.areLoaded());
    }

    private static String counts(int builds, int unreadable) {
        return "Builds read: " + Numbers.count(builds) + ". Skipped as unreadable: " + Numbers.count(unreadable) + ".";
    }

    private void rebuild() throws IOException, InterruptedException {
        Archive archive = Recorder.get().archive();
        TextFile file = new TextFile(
                archive.rebuiltFolder.resolveSibling("rebuild.json").toFile());
        if (file.exists()) {
            finished = json.readValue(file.read(), State.class);
            return;
        }
        double until = Math.min(loaded, archive.beginning());
        Util.deleteRecursive(archive.rebuiltFolder.toFile());
        PastBuildScan running = new PastBuildScan(archive, until, () -> !terminating && TicketOffice.isOpen());
        scan = running;
        try {
            Optional<JobHistory> durations = running.run();
            if (durations.isPresent()) {
                Scheduler.get().post(memory -> memory.jobs().adopt(durations.get()));
                StateWriter.requestPass();
                State state = new State(VERSION, until, running.builds(), running.unreadable());
                file.write(json.writeValueAsString(state));
                finished = state;
            }
            begun.set(durations.isPresent() || terminating);
        } finally {
            scan = null;
        }
    }

    /** @param until when the record begins */
    record State(int version, double until, int builds, int unreadable) {}
}
