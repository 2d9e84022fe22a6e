package io.jenkins.plugins.fairlane.engine.scenario;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run of a task. The plugin stores it under these names, so renaming a component changes a file format.
 *
 * @param branches the parallel branches around it, outermost first, each as "parallel step:branch"
 * @param options what its author set, without what rules add, so that another policy's rules can apply
 * @param inheritedPriority the priority that it took from a build that waited for it
 */
public record RecordedRun(
        String id,
        long sequence,
        String job,
        String block,
        String build,
        List<String> branches,
        String label,
        @Nullable String parent,
        Map<String, Object> options,
        @Nullable Integer inheritedPriority,
        List<String> causes,
        double submitted,
        String agent,
        double started,
        double ended,
        Outcome outcome) {

    /** Whether the two lie in different branches of one parallel step, so that neither follows the other. */
    boolean isBeside(RecordedRun other) {
        for (int depth = 0; depth < Math.min(branches.size(), other.branches.size()); depth++) {
            String own = branches.get(depth);
            String theirs = other.branches.get(depth);
            if (!own.equals(theirs)) {
                return own.regionMatches(0, theirs, 0, own.indexOf(':') + 1);
            }
        }
        return false;
    }

    boolean follows(RecordedRun other) {
        return other.sequence < sequence && other.ended <= submitted && !isBeside(other);
    }

    RecordedRun renamed(String otherId, String otherBuild, @Nullable String otherParent) {
        return new RecordedRun(
                otherId,
                sequence,
                job,
                block,
                otherBuild,
                branches,
                label,
                otherParent,
                options,
                inheritedPriority,
                causes,
                submitted,
                agent,
                started,
                ended,
                outcome);
    }

    double seconds() {
        return Math.max(0, ended - started);
    }
}
