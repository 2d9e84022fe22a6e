/** Shows on a finished build how long it waited for executors, apart from how long it ran on them. */
@NullMarked
package io.jenkins.plugins.fairlane.timing;

import org.jspecify.annotations.NullMarked;
