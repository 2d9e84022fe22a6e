/** What really happened, added up by day. */
@NullMarked
package io.jenkins.plugins.fairlane.report.usage;

import org.jspecify.annotations.NullMarked;
