/** What the other packages stand on: entry points, the one writer, the monitor, the clock, names and labels. */
@NullMarked
package io.jenkins.plugins.fairlane.controller;

import org.jspecify.annotations.NullMarked;
