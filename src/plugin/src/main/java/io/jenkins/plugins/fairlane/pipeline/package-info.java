/** The fence around Pipeline's internals. No other package may touch them, and a test sees to that. */
@NullMarked
package io.jenkins.plugins.fairlane.pipeline;

import org.jspecify.annotations.NullMarked;
