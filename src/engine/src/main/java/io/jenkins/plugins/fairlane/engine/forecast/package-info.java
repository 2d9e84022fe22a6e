/** Predicts the order and the times at which waiting tasks start, by running the engine forward. */
@NullMarked
package io.jenkins.plugins.fairlane.engine.forecast;

import org.jspecify.annotations.NullMarked;
