/** Reads workloads and policies from the files that people have: scenarios, JCasC, CSV and SWF. */
@NullMarked
package io.jenkins.plugins.fairlane.simulator.files;

import org.jspecify.annotations.NullMarked;
