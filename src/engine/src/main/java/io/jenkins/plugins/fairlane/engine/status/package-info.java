/**
 * What there is to tell people: agents, shares, expected starts, stuck tasks and differences from stock Jenkins. None
 * of it changes a plan.
 */
@NullMarked
package io.jenkins.plugins.fairlane.engine.status;

import org.jspecify.annotations.NullMarked;
