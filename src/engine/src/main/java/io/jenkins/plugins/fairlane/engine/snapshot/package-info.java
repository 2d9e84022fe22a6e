/** The immutable input of a pass. Times are seconds on the caller's clock. */
@NullMarked
package io.jenkins.plugins.fairlane.engine.snapshot;

import org.jspecify.annotations.NullMarked;
