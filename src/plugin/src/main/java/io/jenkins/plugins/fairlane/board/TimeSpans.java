package io.jenkins.plugins.fairlane.board;

import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Lengths of time, no more exact than an estimate deserves. */
@Restricted(NoExternalUse.class)
public final class TimeSpans {
    private TimeSpans() {}

    public static String rough(double seconds) {
        long whole = Math.round(Math.max(0, seconds));
        long minutes = Math.round(whole / 60.0);
        if (whole < 90) {
            return whole + " sec";
        }
        if (minutes < 60) {
            return minutes + " min";
        }
        return minutes / 60 + " hr" + (minutes % 60 == 0 ? "" : " " + minutes % 60 + " min");
    }
}
