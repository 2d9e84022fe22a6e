/**
 * One pass through the queue: a snapshot and a memory go in, a plan comes out. It is repeated around what Jenkins
 * refuses.
 */
@NullMarked
package io.jenkins.plugins.fairlane.engine.pass;

import org.jspecify.annotations.NullMarked;
