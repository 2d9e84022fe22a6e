/** A comparison as one self-contained page, without scripts. */
@NullMarked
package io.jenkins.plugins.fairlane.report.html;

import org.jspecify.annotations.NullMarked;
