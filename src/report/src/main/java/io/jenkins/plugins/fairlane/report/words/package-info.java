/** Numbers and lists as people read them. */
@NullMarked
package io.jenkins.plugins.fairlane.report.words;

import org.jspecify.annotations.NullMarked;
