/** The event loop that runs a farm forward: the simulator replays with it, and the plugin forecasts with it. */
@NullMarked
package io.jenkins.plugins.fairlane.engine.replay;

import org.jspecify.annotations.NullMarked;
