/** Records what the scheduler sees, and serves it as a scenario for the simulator. */
@NullMarked
package io.jenkins.plugins.fairlane.recording;

import org.jspecify.annotations.NullMarked;
