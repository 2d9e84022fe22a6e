/** A farm and its workload as plain records: read from a file, or reconstructed from what the plugin records. */
@NullMarked
package io.jenkins.plugins.fairlane.engine.scenario;

import org.jspecify.annotations.NullMarked;
