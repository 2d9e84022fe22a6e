package io.jenkins.plugins.fairlane.report.usage;

import java.util.Optional;

/** What somebody may see of the farm's usage. */
public interface Audience {
    Audience ADMINISTRATOR = new Audience() {
        @Override
        public boolean seesTheFarm() {
            return true;
        }

        @Override
        public Optional<String> nameOf(JobName job) {
            return Optional.of(job.title());
        }
    };

    /** If not, only the jobs count that they have a name for. */
    boolean seesTheFarm();

    /** Empty if they may not know of it. */
    Optional<String> nameOf(JobName job);
}
