/** Which running tasks give way to a waiting one. */
@NullMarked
package io.jenkins.plugins.fairlane.engine.preemption;

import org.jspecify.annotations.NullMarked;
