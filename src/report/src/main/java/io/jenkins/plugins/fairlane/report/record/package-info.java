/** What the plugin records of agents, clouds and runs, and the scenario that is made from it. */
@NullMarked
package io.jenkins.plugins.fairlane.report.record;

import org.jspecify.annotations.NullMarked;
