/** Turns Priority Sorter's and Throttle's settings into a policy. */
@NullMarked
package io.jenkins.plugins.fairlane.translation;

import org.jspecify.annotations.NullMarked;
