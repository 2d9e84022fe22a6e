/** Stops the tasks that the engine has chosen to give way, and runs them again. */
@NullMarked
package io.jenkins.plugins.fairlane.preemption;

import org.jspecify.annotations.NullMarked;
