/** Describes Jenkins' agents, labels and clouds to the engine. */
@NullMarked
package io.jenkins.plugins.fairlane.fleet;

import org.jspecify.annotations.NullMarked;
