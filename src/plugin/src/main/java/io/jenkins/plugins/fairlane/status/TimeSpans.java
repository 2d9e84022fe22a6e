package io.jenkins.plugins.fairlane.status;

import hudson.Util;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Lengths of time, for people. */
@Restricted(NoExternalUse.class)
public final class TimeSpans {
    private TimeSpans() {}

    /** As Jenkins words a duration. */
    public static String exact(double seconds) {
        return Util.getTimeSpanString(Math.round(seconds * 1000));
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
}
