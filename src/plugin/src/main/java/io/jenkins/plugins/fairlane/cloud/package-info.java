/** Gets agents, from clouds and on demand, for tasks that Fairlane keeps from idle executors. */
@NullMarked
package io.jenkins.plugins.fairlane.cloud;

import org.jspecify.annotations.NullMarked;
