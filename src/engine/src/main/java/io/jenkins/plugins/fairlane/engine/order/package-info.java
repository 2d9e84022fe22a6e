/** The order in which waiting tasks are considered, which takes account of every start made so far. */
@NullMarked
package io.jenkins.plugins.fairlane.engine.order;

import org.jspecify.annotations.NullMarked;
