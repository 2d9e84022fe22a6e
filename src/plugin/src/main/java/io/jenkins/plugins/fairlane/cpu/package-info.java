/** Samples agents' idle CPUs in the background, for the machine method "cpu". */
@NullMarked
package io.jenkins.plugins.fairlane.cpu;

import org.jspecify.annotations.NullMarked;
