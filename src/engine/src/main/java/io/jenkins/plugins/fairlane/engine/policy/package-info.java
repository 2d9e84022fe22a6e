/** What administrators and authors ask for, validated, and the terms on which that lets a task run. */
@NullMarked
package io.jenkins.plugins.fairlane.engine.policy;

import org.jspecify.annotations.NullMarked;
