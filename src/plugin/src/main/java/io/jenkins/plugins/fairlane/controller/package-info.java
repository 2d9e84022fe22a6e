/** What several other packages ask of Jenkins itself: names, labels, the time, and a thread. */
@NullMarked
package io.jenkins.plugins.fairlane.controller;

import org.jspecify.annotations.NullMarked;
