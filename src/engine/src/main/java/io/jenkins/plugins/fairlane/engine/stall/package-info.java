/** Finds the waiting tasks that patience will not help. */
@NullMarked
package io.jenkins.plugins.fairlane.engine.stall;

import org.jspecify.annotations.NullMarked;
