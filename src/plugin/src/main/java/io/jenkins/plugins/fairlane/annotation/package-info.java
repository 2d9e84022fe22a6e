/** Holds only the annotation, so that a script can import the whole package. */
@NullMarked
package io.jenkins.plugins.fairlane.annotation;

import org.jspecify.annotations.NullMarked;
