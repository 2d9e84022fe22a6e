package io.jenkins.plugins.fairlane.status;

import hudson.Util;
import hudson.model.User;
import io.jenkins.plugins.fairlane.controller.ForeignProperty;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.Stapler;

/** Lengths of time, for people. */
@Restricted(NoExternalUse.class)
public final class TimeSpans {
    private TimeSpans() {}

    /** As Jenkins words a duration. */
    public static String exact(double seconds) {
        return Util.getTimeSpanString(Math.round(seconds * 1000));
    }

    /** A time of the scheduler, such as "14:05 CET", in the current user's time zone, with the day unless it is today. */
    public static String clock(double time) {
        ZoneId zone = zone();
        SchedulerClock clock = SchedulerClock.get();
        ZonedDateTime then = clock.toWall(time).atZone(zone);
        boolean today = then.toLocalDate().equals(LocalDate.ofInstant(clock.toWall(clock.now()), zone));
        return DateTimeFormatter.ofPattern(today ? "HH:mm z" : "EEE d MMM HH:mm z", Locale.ENGLISH)
                .format(then);
    }

    /** No more exact than an estimate deserves. */
    public static String rough(double seconds) {
        long whole = Math.round(Math.max(0, seconds));
        long minutes = Math.round(whole / 60.0);
        if (whole < 90) {
            return whole + " sec";
        }
        if (minutes < 60) {
            return minutes + " min";
        }
        if (minutes >= 48 * 60) {
            return Math.round(minutes / (24 * 60.0)) + " days";
        }
        return minutes / 60 + " hr" + (minutes % 60 == 0 ? "" : " " + minutes % 60 + " min");
    }

    private static ZoneId zone() {
        return zoneOf(Stapler.getCurrentRequest2() == null ? null : User.current());
    }

    /** The user's own, else the controller's. Jenkins keeps the property that holds a user's choice to itself. */
    public static ZoneId zoneOf(@Nullable User user) {
        return Stream.ofNullable(user)
                .flatMap(known -> known.getAllProperties().stream())
                .map(ForeignProperty::new)
                .filter(property -> "TimeZoneProperty".equals(property.type()))
                .map(property -> property.text("getTimeZoneName"))
                .filter(name -> !name.isBlank())
                .findFirst()
                .map(name -> TimeZone.getTimeZone(name).toZoneId())
                .orElse(ZoneId.systemDefault());
    }
}
