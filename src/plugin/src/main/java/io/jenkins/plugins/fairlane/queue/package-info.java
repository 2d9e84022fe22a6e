/** Translates between Jenkins' queue and the engine. The sorter plans once per pass; dispatchers and balancer obey. */
@NullMarked
package io.jenkins.plugins.fairlane.queue;

import org.jspecify.annotations.NullMarked;
