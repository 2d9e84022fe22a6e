/** Other schedulers, for Fairlane to be compared with. */
@NullMarked
package io.jenkins.plugins.fairlane.simulator.baseline;

import org.jspecify.annotations.NullMarked;
