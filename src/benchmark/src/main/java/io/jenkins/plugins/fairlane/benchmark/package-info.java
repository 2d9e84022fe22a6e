/** Measures the engine alone: how the cost of a pass grows, and the heap that history retains. */
@NullMarked
package io.jenkins.plugins.fairlane.benchmark;

import org.jspecify.annotations.NullMarked;
