/** Replays the record inside Jenkins. */
@NullMarked
package io.jenkins.plugins.fairlane.whatif;

import org.jspecify.annotations.NullMarked;
