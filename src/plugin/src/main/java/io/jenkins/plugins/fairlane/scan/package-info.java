/** Reads the tasks that wait in Jenkins' queue and run on its executors. */
@NullMarked
package io.jenkins.plugins.fairlane.scan;

import org.jspecify.annotations.NullMarked;
