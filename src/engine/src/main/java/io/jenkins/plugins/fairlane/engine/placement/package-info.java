/** Which of the agents that a task fits it gets. */
@NullMarked
package io.jenkins.plugins.fairlane.engine.placement;

import org.jspecify.annotations.NullMarked;
