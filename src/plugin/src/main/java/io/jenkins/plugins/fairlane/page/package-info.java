/** The Fairlane page and what lies below it. */
@NullMarked
package io.jenkins.plugins.fairlane.page;

import org.jspecify.annotations.NullMarked;
