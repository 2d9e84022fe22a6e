/** The fairlane command. */
@NullMarked
package io.jenkins.plugins.fairlane.simulator;

import org.jspecify.annotations.NullMarked;
