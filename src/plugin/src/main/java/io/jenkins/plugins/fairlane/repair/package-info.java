/** Mends what Pipeline leaves behind after a crash or an ill-timed abort, which would cost a build or hold its limits for ever. */
@NullMarked
package io.jenkins.plugins.fairlane.repair;

import org.jspecify.annotations.NullMarked;
