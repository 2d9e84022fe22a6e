/** Other schedulers, for Fairlane to be compared with. */
@NullMarked
package io.jenkins.plugins.fairlane.report.baseline;

import org.jspecify.annotations.NullMarked;
