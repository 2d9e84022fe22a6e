/** The places where an author sets a task's options: the job property, the step and the annotation. */
@NullMarked
package io.jenkins.plugins.fairlane.options;

import org.jspecify.annotations.NullMarked;
