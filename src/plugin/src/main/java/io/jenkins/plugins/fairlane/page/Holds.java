package io.jenkins.plugins.fairlane.page;

import hudson.model.Node;
import hudson.model.User;
import io.jenkins.plugins.fairlane.controller.ReadableItems;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.TypedTimes;
import io.jenkins.plugins.fairlane.engine.snapshot.Hold;
import io.jenkins.plugins.fairlane.hold.HoldRequest;
import io.jenkins.plugins.fairlane.hold.HoldStore;
import io.jenkins.plugins.fairlane.hold.HoldTargets;
import io.jenkins.plugins.fairlane.status.TimeSpans;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.logging.Logger;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** The holds as the current user may see and change them. The API exports it. It serves one request. */
@ExportedBean
@Restricted(NoExternalUse.class)
public final class Holds {
    public static final String UNSAVED =
            "The latest change to the holds is in force, but could not be saved: a restart would undo it.";

    private static final Logger LOGGER = Logger.getLogger(Holds.class.getName());

    private final HoldStore store = HoldStore.get();
    private final ZoneId zone = TimeSpans.zoneOf(User.current());
    private final boolean mayChange = Jenkins.get().hasPermission(RunNext.HOLD);

    /** Those that have yet to end come first, and then the latest. */
    @Exported
    public List<HoldRow> getHolds() {
        return rows(hold -> true).stream()
                .sorted(Comparator.comparing(HoldRow::ended).thenComparing(HoldRow::id, Comparator.reverseOrder()))
                .toList();
    }

    /** False if the latest change would not survive a restart. */
    @Exported
    public boolean isSaved() {
        return store.isSaved();
    }

    /** Those that have yet to end. */
    public List<HoldRow> current() {
        Instant now = HoldStore.now();
        return rows(hold -> !hold.hasEndedAt(now));
    }

    /** Those of them that close the agent. */
    public List<HoldRow> on(Node agent) {
        Instant now = HoldStore.now();
        return rows(hold -> !hold.hasEndedAt(now) && hold.closes(HoldTargets.labelsOf(agent)));
    }

    public boolean mayChange() {
        return mayChange;
    }

    public boolean isOff() {
        return !TicketOffice.isOpen();
    }

    /** In the zone in which this user's times are read. */
    public String now() {
        return TypedTimes.spell(HoldStore.now().atZone(zone));
    }

    public HoldRow place(HoldRequest request) throws RefusedException {
        checkPermission();
        if (isOff()) {
            throw new RefusedException(
                    HttpServletResponse.SC_CONFLICT,
                    "No hold is placed while Fairlane's mode is off, since it would hold nothing. Set the mode to observe or enforce.");
        }
        try {
            return logged("placed", request.place(zone));
        } catch (InvalidInputException fault) {
            throw new RefusedException(HttpServletResponse.SC_BAD_REQUEST, fault.getMessage());
        }
    }

    public HoldRow lift(@Nullable String id) throws RefusedException {
        checkPermission();
        Instant now = HoldStore.now();
        String user = Jenkins.getAuthentication2().getName();
        Hold found = store.all().stream()
                .filter(hold -> String.valueOf(hold.id()).equals(id) && sees(hold))
                .findAny()
                .orElseThrow(
                        () -> new RefusedException(HttpServletResponse.SC_NOT_FOUND, "There is no hold with that id."));
        if (found.hasEndedAt(now)) {
            throw new RefusedException(HttpServletResponse.SC_CONFLICT, "Hold " + id + " has already ended.");
        }
        store.change(hold -> hold.id() == found.id() && !hold.hasEndedAt(now) ? hold.lifted(now, user) : hold);
        return logged("lifted", found.lifted(now, user));
    }

    private void checkPermission() throws RefusedException {
        if (!mayChange) {
            throw new RefusedException(
                    HttpServletResponse.SC_FORBIDDEN, "Placing or lifting a hold needs the permission Fairlane/Hold.");
        }
    }

    private List<HoldRow> rows(Predicate<Hold> which) {
        Instant now = HoldStore.now();
        return store.all().stream()
                .filter(which.and(this::sees))
                .map(hold -> HoldRow.of(hold, now, zone, !hold.hasEndedAt(now) && !HoldTargets.exist(hold)))
                .toList();
    }

    /** Its reason may name jobs too, so a team's hold is for those who can read one of the team's. */
    private boolean sees(Hold hold) {
        String name = hold.names().get(0);
        if (hold.kind().closesAgents() || Jenkins.get().hasPermission(Jenkins.ADMINISTER)) {
            return true;
        }
        return hold.kind() == Hold.Kind.JOB
                ? ReadableItems.named(name).isPresent()
                : mayChange && HoldTargets.exist(hold) || HoldTargets.hasReadableJob(name);
    }

    private HoldRow logged(String deed, Hold hold) {
        HoldRow row = HoldRow.of(hold, HoldStore.now(), zone, false);
        LOGGER.info(() -> Jenkins.getAuthentication2().getName() + " " + deed + " hold " + row.id() + ": " + row.title()
                + " " + row.period() + " (" + row.reason() + ")");
        return row;
    }
}
