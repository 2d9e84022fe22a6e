package io.jenkins.plugins.fairlane.recording;

import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Item;
import hudson.model.Job;
import hudson.model.listeners.ItemListener;
import io.jenkins.plugins.fairlane.controller.ForeignProperty;
import io.jenkins.plugins.fairlane.controller.Format;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.controller.StoredFile;
import io.jenkins.plugins.fairlane.report.usage.DayTotals;
import io.jenkins.plugins.fairlane.report.usage.Moves;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import jenkins.scm.api.SCMSourceOwner;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Keeps the latest renames, moves and deletions of jobs and folders, so that stored totals need not be rewritten. */
@Extension
@Restricted(NoExternalUse.class)
public final class MoveLog extends ItemListener {
    private static final int MOST = 10_000;
    private static final double SECONDS_KEPT = (TotalsFiles.DAYS + 2) * 86_400.0;
    private static final String OWN_PERMISSIONS = "hudson.security.AuthorizationMatrixProperty";

    private final StoredFile<Contents> file = new StoredFile<>(
            RecordFiles.home().resolve("moves.json"),
            Format.json(Contents.class, 1, new ObjectMapper()),
            "jobs that were renamed before leave their usage under their old names");

    private final Deque<Moves.Move> log = new ArrayDeque<>();
    private @Nullable Moves moves;
    private boolean loaded;
    private boolean unsaved;

    static MoveLog get() {
        return ExtensionList.lookupSingleton(MoveLog.class);
    }

    @Override
    public void onLocationChanged(Item item, String from, String to) {
        Hook.EVENT.run(() -> add(from, to));
    }

    /** Branches come and go by the thousand, and their project says who may see them, unless one says otherwise. */
    @Override
    public void onDeleted(Item item) {
        Hook.EVENT.run(() -> {
            if (!(item instanceof Job<?, ?> && item.getParent() instanceof SCMSourceOwner)
                    || ForeignProperty.of(item, OWN_PERMISSIONS).isPresent()) {
                add(item.getFullName(), null);
            }
        });
    }

    synchronized Moves moves() {
        load();
        if (moves == null) {
            moves = new Moves(List.copyOf(log));
        }
        return moves;
    }

    /** Under the names that jobs have now. */
    DayTotals sum(List<DayTotals> parts) {
        // In this order, a move that comes meanwhile is not missed.
        double now = SchedulerClock.get().now();
        return DayTotals.sum(parts, moves(), now);
    }

    /** It writes outside its monitor, so that a slow disk holds up no page. */
    void save() {
        List<Moves.Move> copy;
        synchronized (this) {
            if (!unsaved) {
                return;
            }
            unsaved = false;
            copy = List.copyOf(log);
        }
        if (!file.write(new Contents(copy))) {
            synchronized (this) {
                unsaved = true;
            }
        }
    }

    private void add(String from, @Nullable String to) {
        Moves.Move move = new Moves.Move(SchedulerClock.get().now(), from, to);
        synchronized (this) {
            load();
            // After a folder's move, Jenkins reports that of each item in it.
            if (!log.isEmpty() && log.getLast().implies(move)) {
                return;
            }
            log.add(move);
            while (log.size() > MOST || log.getFirst().time() < move.time() - SECONDS_KEPT) {
                log.removeFirst();
            }
            moves = null;
            unsaved = true;
        }
        Recorder.get().writeSoon();
    }

    private void load() {
        if (!loaded) {
            loaded = true;
            file.read(stored -> List.copyOf(stored.moves())).ifPresent(log::addAll);
        }
    }

    record Contents(List<Moves.Move> moves) {}
}
