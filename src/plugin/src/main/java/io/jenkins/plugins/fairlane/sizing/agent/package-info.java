/** Runs on agents, and so uses only the JDK and remoting. It reads /proc and the cgroup's files, and logs nothing. */
@NullMarked
package io.jenkins.plugins.fairlane.sizing.agent;

import org.jspecify.annotations.NullMarked;
