/** The scheduler's memory. It is bounded, and changes only when told what really happened. */
@NullMarked
package io.jenkins.plugins.fairlane.engine.history;

import org.jspecify.annotations.NullMarked;
