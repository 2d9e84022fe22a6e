/** Runs one scheduler over a workload, and measures how it did. */
@NullMarked
package io.jenkins.plugins.fairlane.report.trial;

import org.jspecify.annotations.NullMarked;
