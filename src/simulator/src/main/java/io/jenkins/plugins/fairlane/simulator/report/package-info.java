/** A comparison as one self-contained page, without scripts. */
@NullMarked
package io.jenkins.plugins.fairlane.simulator.report;

import org.jspecify.annotations.NullMarked;
