/** The page that imports Priority Sorter's and Throttle's settings. */
@NullMarked
package io.jenkins.plugins.fairlane.migration;

import org.jspecify.annotations.NullMarked;
