/** A pass's scratch copy of the farm: who runs where, what fits, and who holds how much, as its own starts change that. */
@NullMarked
package io.jenkins.plugins.fairlane.engine.farm;

import org.jspecify.annotations.NullMarked;
