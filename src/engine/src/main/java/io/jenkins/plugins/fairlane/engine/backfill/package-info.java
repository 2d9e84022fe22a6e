/** When a later task may start on an agent that a blocked task is waiting for. */
@NullMarked
package io.jenkins.plugins.fairlane.engine.backfill;

import org.jspecify.annotations.NullMarked;
