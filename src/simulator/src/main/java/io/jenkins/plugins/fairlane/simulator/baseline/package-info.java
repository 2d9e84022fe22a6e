/** The classic schedulers that {@code compare} sets a policy beside. */
@NullMarked
package io.jenkins.plugins.fairlane.simulator.baseline;

import org.jspecify.annotations.NullMarked;
