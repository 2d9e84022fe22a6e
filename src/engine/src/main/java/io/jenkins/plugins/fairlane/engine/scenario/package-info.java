/** A farm and its workload as plain records, and how they are read. */
@NullMarked
package io.jenkins.plugins.fairlane.engine.scenario;

import org.jspecify.annotations.NullMarked;
