package io.jenkins.plugins.fairlane.status;

import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.Extension;
import hudson.init.InitMilestone;
import hudson.init.Initializer;
import hudson.init.Terminator;
import hudson.model.PeriodicWork;
import hudson.util.TextFile;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.logging.Logger;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Keeps the last day's charts and times to result over a restart. They are only for show, so a file that cannot be read is passed over. */
@Extension
@Restricted(NoExternalUse.class)
public final class ChartsFile extends PeriodicWork {
    static final String NAME = "fairlane-charts.json";

    private static final Logger LOGGER = Logger.getLogger(ChartsFile.class.getName());
    private static final int VERSION = 1;

    @Initializer(after = InitMilestone.SYSTEM_CONFIG_ADAPTED, before = InitMilestone.JOB_LOADED, fatal = false)
    public static void load() {
        try {
            Contents saved = file().exists() ? new ObjectMapper().readValue(file().read(), Contents.class) : null;
            if (saved != null && saved.version() == VERSION) {
                Activity.get().history().restore(saved.minutes());
                saved.builds().forEach(BuildResults.get()::add);
            }
        } catch (IOException damage) {
            LOGGER.warning(() -> "The page's charts start afresh, since " + NAME + " cannot be read: " + damage);
        }
    }

    @Terminator
    public static void save() {
        if (Scheduler.get().report() != null) {
            Hook.HOUSEKEEPING.run(() -> file().write(new ObjectMapper()
                    .writeValueAsString(new Contents(
                            VERSION,
                            Activity.get().history().save(),
                            BuildResults.get().lastDay(SchedulerClock.get().now())))));
        }
    }

    @Override
    public long getRecurrencePeriod() {
        return 5 * MIN;
    }

    @Override
    protected void doRun() {
        if (Scheduler.get().report() != null) {
            Hook.HOUSEKEEPING.inBackground(ChartsFile::save);
        }
    }

    private static TextFile file() {
        return new TextFile(Jenkins.get().getRootDir().toPath().resolve(NAME).toFile());
    }

    record Contents(
            int version, Map<Long, Map<String, TeamHistory.Tally>> minutes, List<BuildResults.Finished> builds) {}
}
