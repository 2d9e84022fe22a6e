/** Tells administrators when Fairlane has failed, or shares its job with another plugin. */
@NullMarked
package io.jenkins.plugins.fairlane.monitor;

import org.jspecify.annotations.NullMarked;
