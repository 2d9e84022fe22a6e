/** A farm and its workload as plain records: what the simulator reads and the plugin records. */
@NullMarked
package io.jenkins.plugins.fairlane.engine.scenario;

import org.jspecify.annotations.NullMarked;
