package io.jenkins.plugins.fairlane.settings;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A policy beside the text it was made from. Keys that were left out stay out, so they follow the engine's defaults. */
record WrittenPolicy(Policy policy, Map<String, Object> texts) {
    /** @throws InvalidInputException if the engine refuses the settings */
    static WrittenPolicy parse(@Nullable Object settings) {
        return new WrittenPolicy(PolicyReader.read(settings), PolicyReader.texts(settings));
    }

    WrittenPolicy withViews(Map<String, Set<String>> views) {
        return new WrittenPolicy(policy.withViews(views), texts);
    }
}
