/** Figures as people read them. */
@NullMarked
package io.jenkins.plugins.fairlane.report.text;

import org.jspecify.annotations.NullMarked;
