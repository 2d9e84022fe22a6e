package io.jenkins.plugins.fairlane.recording;

import io.jenkins.plugins.fairlane.report.record.RecordedAgent;
import io.jenkins.plugins.fairlane.report.record.RecordedCloud;
import io.jenkins.plugins.fairlane.report.record.RecordedRun;
import io.jenkins.plugins.fairlane.report.usage.Held;
import io.jenkins.plugins.fairlane.report.usage.JobName;
import io.jenkins.plugins.fairlane.report.usage.Moves;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of the record: a run that has ended, or an agent or a cloud that has changed.
 *
 * @param held goes with a run, unless an earlier version wrote it
 */
record RecordLine(
        @Nullable RecordedRun run,
        @Nullable RecordedAgent agent,
        @Nullable RecordedCloud cloud,
        @Nullable Held held) {

    /** A line that lacks a part is damaged. */
    RecordLine {
        if (run != null) {
            Stream.of(run.id(), run.job(), run.block(), run.build(), run.label(), run.agent(), run.outcome())
                    .forEach(Objects::requireNonNull);
            Stream.of(run.branches(), run.options(), run.causes()).forEach(Objects::requireNonNull);
        }
        if (agent != null) {
            Stream.of(agent.name(), agent.labels()).forEach(Objects::requireNonNull);
            Stream.ofNullable(agent.machine())
                    .flatMap(machine -> Stream.of(machine.id(), machine.size()))
                    .forEach(Objects::requireNonNull);
        }
        if (cloud != null) {
            Stream.of(cloud.name(), cloud.labels()).forEach(Objects::requireNonNull);
        }
    }

    static RecordLine of(RecordedRun run) {
        return new RecordLine(run, null, null, null);
    }

    static RecordLine of(RecordedAgent agent) {
        return new RecordLine(null, agent, null, null);
    }

    static RecordLine of(RecordedCloud cloud) {
        return new RecordLine(null, null, cloud, null);
    }

    RecordLine holding(Held what) {
        return new RecordLine(run, agent, cloud, what);
    }

    /** With the name that its job has now. */
    RecordLine after(Moves moves) {
        return run == null
                ? this
                : new RecordLine(
                        run.movedTo(
                                moves.follow(JobName.of(run.job()), run.ended()).name()),
                        agent,
                        cloud,
                        held);
    }

    /** When it came about; infinity if it says nothing. */
    double time() {
        if (run != null) {
            return run.ended();
        }
        return agent != null ? agent.time() : cloud != null ? cloud.time() : Double.POSITIVE_INFINITY;
    }
}
