package io.jenkins.plugins.fairlane.engine.backfill;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Objects;

/**
 * Which counted overtakes are worth a part of the blocked task's bound: those that will probably end before the
 * promised time, and those that are brief for this farm.
 */
final class BackfillWindow {
    /** Of the mean task. It must not grow with the blocked task's wait, or each delay would invite a longer one. */
    private static final double BRIEF_SHARE = 0.1;

    private BackfillWindow() {}

    /** The overtaker's predicted seconds. One of which nothing is known gets the benefit of the doubt. */
    static double seconds(Task overtaker, Farm farm) {
        return Objects.requireNonNullElse(farm.memory().jobs().prediction(overtaker), 0.0);
    }

    /**
     * Never true for a longer prediction where it is false for a shorter one, and never turns true just because time
     * passes: no pass is due then, so Jenkins, which makes one anyway, would part ways with the simulator.
     */
    static boolean ofOvertake(Task overtaker, double promisedTime, Farm farm) {
        double harmless = promisedTime - farm.now();
        double brief = BRIEF_SHARE * farm.memory().jobs().meanSeconds();
        return seconds(overtaker, farm) <= Math.max(harmless, brief);
    }
}
