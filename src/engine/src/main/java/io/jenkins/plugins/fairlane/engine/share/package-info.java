/** Compares what each team has with what its weight entitles it to. */
@NullMarked
package io.jenkins.plugins.fairlane.engine.share;

import org.jspecify.annotations.NullMarked;
