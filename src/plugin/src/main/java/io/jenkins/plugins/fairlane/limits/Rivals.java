package io.jenkins.plugins.fairlane.limits;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Finds the waiting tasks whose start could shut another out. It serves one pass, and reads each task's limits once. */
@Restricted(NoExternalUse.class)
public final class Rivals {
    private final Function<Task, ForeignLimits> reader;
    private final Map<String, ForeignLimits> known = new HashMap<>();

    public Rivals(Function<Task, ForeignLimits> reader) {
        this.reader = reader;
    }

    public List<Task> of(Task task, List<Task> waiting) {
        ForeignLimits own = limitsOf(task);
        return own.isEmpty()
                ? List.of()
                : waiting.stream()
                        .filter(other ->
                                !other.id().equals(task.id()) && own.isRivalledBy(limitsOf(other), other.job()))
                        .toList();
    }

    private ForeignLimits limitsOf(Task task) {
        return known.computeIfAbsent(task.id(), id -> reader.apply(task));
    }
}
