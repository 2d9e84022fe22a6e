/** Which running tasks are preempted for a waiting one. */
@NullMarked
package io.jenkins.plugins.fairlane.engine.preemption;

import org.jspecify.annotations.NullMarked;
