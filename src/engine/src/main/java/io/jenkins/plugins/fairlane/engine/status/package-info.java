/** What there is to show of a pass: agents, teams' shares and priorities. None of this changes a plan. */
@NullMarked
package io.jenkins.plugins.fairlane.engine.status;

import org.jspecify.annotations.NullMarked;
