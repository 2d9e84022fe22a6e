/** What the commands print: tables for people, and JSON for programs. */
@NullMarked
package io.jenkins.plugins.fairlane.simulator.output;

import org.jspecify.annotations.NullMarked;
