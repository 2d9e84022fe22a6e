/** What administrators and authors ask for, validated, and the spec that this gives each task. */
@NullMarked
package io.jenkins.plugins.fairlane.engine.policy;

import org.jspecify.annotations.NullMarked;
