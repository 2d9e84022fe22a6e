/** What a build's and a job's pages show of measured memory and CPU. */
@NullMarked
package io.jenkins.plugins.fairlane.sizing.view;

import org.jspecify.annotations.NullMarked;
