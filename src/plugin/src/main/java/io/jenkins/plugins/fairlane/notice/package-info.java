/** Tells people of their wait on Jenkins' own pages. */
@NullMarked
package io.jenkins.plugins.fairlane.notice;

import org.jspecify.annotations.NullMarked;
