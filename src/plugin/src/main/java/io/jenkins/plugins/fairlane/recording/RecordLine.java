package io.jenkins.plugins.fairlane.recording;

import io.jenkins.plugins.fairlane.engine.scenario.RecordedAgent;
import io.jenkins.plugins.fairlane.engine.scenario.RecordedCloud;
import io.jenkins.plugins.fairlane.engine.scenario.RecordedRun;
import org.jspecify.annotations.Nullable;

/** One line of the record: a run that has ended, or an agent or a cloud that has changed. */
record RecordLine(
        int version,
        @Nullable RecordedRun run,
        @Nullable RecordedAgent agent,
        @Nullable RecordedCloud cloud) {
    static final int VERSION = 1;

    static RecordLine of(RecordedRun run) {
        return new RecordLine(VERSION, run, null, null);
    }

    static RecordLine of(RecordedAgent agent) {
        return new RecordLine(VERSION, null, agent, null);
    }

    static RecordLine of(RecordedCloud cloud) {
        return new RecordLine(VERSION, null, null, cloud);
    }

    /** When it came about; infinity if it says nothing. */
    double time() {
        if (run != null) {
            return run.ended();
        }
        return agent != null ? agent.time() : cloud != null ? cloud.time() : Double.POSITIVE_INFINITY;
    }
}
