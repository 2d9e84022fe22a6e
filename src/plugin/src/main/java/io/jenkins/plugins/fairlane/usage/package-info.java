/** Shows what really happened in a period. */
@NullMarked
package io.jenkins.plugins.fairlane.usage;

import org.jspecify.annotations.NullMarked;
