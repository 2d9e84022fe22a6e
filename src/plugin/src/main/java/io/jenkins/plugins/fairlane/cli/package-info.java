/** The commands of Jenkins' CLI. They do what the pages do, under the same permissions. */
@NullMarked
package io.jenkins.plugins.fairlane.cli;

import org.jspecify.annotations.NullMarked;
