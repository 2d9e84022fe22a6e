package io.jenkins.plugins.fairlane.recording;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.jenkins.plugins.fairlane.engine.recording.RecordedAgent;
import io.jenkins.plugins.fairlane.engine.recording.RecordedRun;
import org.jspecify.annotations.Nullable;

/** One line of the record: a run that has ended, or an agent that has changed. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Entry(
        int version, @Nullable RecordedRun run, @Nullable RecordedAgent agent) {
    static final int VERSION = 1;

    static Entry of(RecordedRun run) {
        return new Entry(VERSION, run, null);
    }

    static Entry of(RecordedAgent agent) {
        return new Entry(VERSION, null, agent);
    }
}
