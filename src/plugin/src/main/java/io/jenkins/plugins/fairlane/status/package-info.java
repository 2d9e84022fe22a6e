/** What there is to tell people: the queue's status, statistics since Jenkins started, and each build's times. */
@NullMarked
package io.jenkins.plugins.fairlane.status;

import org.jspecify.annotations.NullMarked;
