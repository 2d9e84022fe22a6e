/** Shows the engine's keys as form fields, and keeps their values as the text that people typed. */
@NullMarked
package io.jenkins.plugins.fairlane.form;

import org.jspecify.annotations.NullMarked;
