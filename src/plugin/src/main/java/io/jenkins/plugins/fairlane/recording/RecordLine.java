package io.jenkins.plugins.fairlane.recording;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.jenkins.plugins.fairlane.engine.scenario.RecordedAgent;
import io.jenkins.plugins.fairlane.engine.scenario.RecordedRun;
import org.jspecify.annotations.Nullable;

/** One line of the record: a run that has ended, or an agent that has changed. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record RecordLine(
        int version, @Nullable RecordedRun run, @Nullable RecordedAgent agent) {
    static final int VERSION = 1;

    static RecordLine of(RecordedRun run) {
        return new RecordLine(VERSION, run, null);
    }

    static RecordLine of(RecordedAgent agent) {
        return new RecordLine(VERSION, null, agent);
    }
}
