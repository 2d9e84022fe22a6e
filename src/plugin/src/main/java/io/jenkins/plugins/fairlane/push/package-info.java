/** Follows pull requests' builds, so that the newest push goes first. */
@NullMarked
package io.jenkins.plugins.fairlane.push;

import org.jspecify.annotations.NullMarked;
