/** Fairlane's place in Jenkins' queue. The sorter asks for a plan once per pass; dispatchers and balancer obey. */
@NullMarked
package io.jenkins.plugins.fairlane.hooks;

import org.jspecify.annotations.NullMarked;
