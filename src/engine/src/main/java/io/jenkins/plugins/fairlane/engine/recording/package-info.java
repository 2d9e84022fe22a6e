/** What a controller has seen, and the scenario that would play it again. */
@NullMarked
package io.jenkins.plugins.fairlane.engine.recording;

import org.jspecify.annotations.NullMarked;
