/** What really happened, added up by day and job, and sorted into teams and pools. */
@NullMarked
package io.jenkins.plugins.fairlane.report.usage;

import org.jspecify.annotations.NullMarked;
