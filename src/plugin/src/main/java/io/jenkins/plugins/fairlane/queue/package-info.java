/** Runs the engine once per pass, books what came of it, and tells the listeners. */
@NullMarked
package io.jenkins.plugins.fairlane.queue;

import org.jspecify.annotations.NullMarked;
