package io.jenkins.plugins.fairlane.status;

import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.InitMilestone;
import hudson.init.Initializer;
import hudson.init.Terminator;
import hudson.model.PeriodicWork;
import io.jenkins.plugins.fairlane.controller.Format;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.controller.StoredFile;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Keeps the last day's charts and times to result over a restart. */
@Extension
@Restricted(NoExternalUse.class)
public final class ChartsFile extends PeriodicWork {
    static final String NAME = "fairlane-charts.json";

    private final StoredFile<Contents> file = new StoredFile<>(
            Jenkins.get().getRootDir().toPath().resolve(NAME),
            Format.json(Contents.class, 1, new ObjectMapper()),
            "the page's charts start afresh");

    @Initializer(after = InitMilestone.SYSTEM_CONFIG_ADAPTED, before = InitMilestone.JOB_LOADED, fatal = false)
    public static void load() {
        get().file.read(Contents::checked).ifPresent(saved -> {
            Activity.get().history().restore(saved.minutes());
            saved.builds().forEach(BuildResults.get()::add);
        });
    }

    @Terminator
    public static void save() {
        if (Scheduler.get().report() != null) {
            Hook.HOUSEKEEPING.run(() -> {
                List<BuildResults.Finished> builds =
                        BuildResults.get().lastDay(SchedulerClock.get().now());
                get().file.write(new Contents(Activity.get().history().save(), builds));
            });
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

    private static ChartsFile get() {
        return ExtensionList.lookupSingleton(ChartsFile.class);
    }

    record Contents(Map<Long, Map<String, TeamHistory.Tally>> minutes, List<BuildResults.Finished> builds) {
        /** Fails if anything is missing. */
        Contents checked() {
            minutes.values().forEach(tallies -> tallies.values().forEach(Objects::requireNonNull));
            builds.forEach(build -> Objects.requireNonNull(build.team()));
            return this;
        }
    }
}
