package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.input.TypedTimes;
import io.jenkins.plugins.fairlane.engine.snapshot.Hold;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/**
 * One hold. Times are milliseconds since 1970.
 *
 * @param state active, planned, ended, or suspended while the mode is off
 * @param orphaned whether what it names has gone since
 * @param period in the viewer's time zone
 */
@ExportedBean(defaultVisibility = Overview.ALWAYS)
@Restricted(NoExternalUse.class)
public record HoldRow(
        @Exported long id,
        @Exported String kind,
        @Exported List<String> names,
        @Exported String state,
        @Exported String reason,
        @Exported String author,
        @Exported long from,
        @Exported long until,
        @Exported @Nullable String liftedBy,
        @Exported boolean orphaned,
        String period) {

    static HoldRow of(Hold hold, Instant now, ZoneId zone, boolean orphaned) {
        String start = "from " + TypedTimes.spell(hold.from().withZoneSameInstant(zone)) + " ";
        return new HoldRow(
                hold.id(),
                Keys.word(hold.kind()),
                hold.names(),
                stateOf(hold, now),
                hold.reason(),
                hold.author(),
                hold.from().toInstant().toEpochMilli(),
                hold.until().toInstant().toEpochMilli(),
                hold.liftedBy(),
                orphaned,
                (hold.isInForceAt(now) ? "" : start) + "until "
                        + TypedTimes.spell(hold.until().withZoneSameInstant(zone)));
    }

    public boolean ended() {
        return "ended".equals(state);
    }

    /** Such as "Pause of team web". */
    public String title() {
        return ("agents".equals(kind) ? "Drain of " : "Pause of " + kind + " ") + String.join(", ", names);
    }

    /** Its state for people. */
    public String standing() {
        return switch (state) {
            case "ended" -> liftedBy == null ? "ended" : "lifted by " + liftedBy;
            case "suspended" -> "not in force while Fairlane is off";
            default ->
                ("active".equals(state) ? "in force" : state) + (orphaned ? ", but nothing has this name now" : "");
        };
    }

    private static String stateOf(Hold hold, Instant now) {
        if (hold.hasEndedAt(now)) {
            return "ended";
        }
        if (!TicketOffice.isOpen()) {
            return "suspended";
        }
        return hold.hasBegunAt(now) ? "active" : "planned";
    }
}
