/** Compares another scheduler's starts with a plan that was not carried out. */
@NullMarked
package io.jenkins.plugins.fairlane.engine.observe;

import org.jspecify.annotations.NullMarked;
