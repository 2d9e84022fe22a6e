/** The output of a pass: starts, preemptions, and why every other task waits. */
@NullMarked
package io.jenkins.plugins.fairlane.engine.plan;

import org.jspecify.annotations.NullMarked;
