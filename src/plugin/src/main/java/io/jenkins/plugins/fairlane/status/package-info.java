/** Statistics and notable events of the schedule since Jenkins started. */
@NullMarked
package io.jenkins.plugins.fairlane.status;

import org.jspecify.annotations.NullMarked;
