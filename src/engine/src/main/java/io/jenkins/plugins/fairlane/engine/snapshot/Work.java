package io.jenkins.plugins.fairlane.engine.snapshot;

import org.jspecify.annotations.Nullable;

/** All that says how long a task takes. */
public interface Work {
    String job();

    String block();

    /** The seconds that its author has stated. */
    @Nullable
    Double estimate();
}
