package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** When each build's running and waiting tasks should all have ended. */
public final class ExpectedEnds {
    private final Snapshot snapshot;
    private final Predictions predictions;

    /** Make it before a {@link Forecast} changes the memory. */
    public ExpectedEnds(Snapshot snapshot, Memory memory, Stalls stalls) {
        this.snapshot = snapshot;
        this.predictions = new Predictions(snapshot, memory.jobs(), stalls);
    }

    /** By the build's id; infinity where that would be a guess. */
    public Map<String, Double> with(List<ExpectedStart> queue) {
        Map<String, Double> ends = new HashMap<>();
        snapshot.running()
                .forEach(run -> ends.merge(run.task().build().id(), end(run.task(), snapshot.now()), Math::max));
        queue.forEach(expected ->
                ends.merge(expected.task().build().id(), end(expected.task(), expected.start()), Math::max));
        return ends;
    }

    private double end(Task task, @Nullable Double from) {
        return from == null || predictions.isGuessed(task)
                ? Double.POSITIVE_INFINITY
                : from + predictions.secondsLeft(task);
    }
}
