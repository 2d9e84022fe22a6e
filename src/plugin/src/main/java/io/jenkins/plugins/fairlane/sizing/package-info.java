/** Measures agents and what their tasks use, and stores that with the builds. */
@NullMarked
package io.jenkins.plugins.fairlane.sizing;

import org.jspecify.annotations.NullMarked;
