/** Keeps the holds that people have placed, apart from the settings. */
@NullMarked
package io.jenkins.plugins.fairlane.hold;

import org.jspecify.annotations.NullMarked;
