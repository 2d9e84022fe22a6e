/** Puts a plan to Jenkins' own checks, and turns it into an instruction for each queue item. */
@NullMarked
package io.jenkins.plugins.fairlane.dispatch;

import org.jspecify.annotations.NullMarked;
