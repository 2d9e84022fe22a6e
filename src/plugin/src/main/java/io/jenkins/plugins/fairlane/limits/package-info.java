/** The limits that other plugins put on starts, as far as a preemption has to foresee them. */
@NullMarked
package io.jenkins.plugins.fairlane.limits;

import org.jspecify.annotations.NullMarked;
