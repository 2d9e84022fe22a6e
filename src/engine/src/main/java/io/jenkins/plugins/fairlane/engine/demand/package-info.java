/** Which waiting tasks Jenkins should see as demand for executors. None of this changes a plan. */
@NullMarked
package io.jenkins.plugins.fairlane.engine.demand;

import org.jspecify.annotations.NullMarked;
