/** Reads what people type, so that every way into Fairlane accepts the same values and words its errors alike. */
@NullMarked
package io.jenkins.plugins.fairlane.engine.input;

import org.jspecify.annotations.NullMarked;
