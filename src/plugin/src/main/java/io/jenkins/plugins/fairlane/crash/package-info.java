/** Saves the Pipelines that a crash would cost, because queue.xml is then up to a minute older than their own state. */
@NullMarked
package io.jenkins.plugins.fairlane.crash;

import org.jspecify.annotations.NullMarked;
