package io.jenkins.plugins.fairlane.options;

import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.pipeline.Program;
import java.util.Map;
import java.util.Objects;

/** Tells a build of the options that its script names without a value, which leaves them unset. */
final class MissingValues {
    private MissingValues() {}

    static void tell(String construct, Map<?, ?> arguments) {
        arguments.forEach((name, value) -> {
            if (value instanceof Map<?, ?> amounts) {
                tell(construct + ": " + name, amounts);
            } else if (Objects.toString(value, "").isBlank()) {
                Hook.SUBMISSION.run(() -> Program.println(
                        "Fairlane: " + construct + ": " + name + " has no value, so this call does not set it."));
            }
        });
    }
}
