/** What Fairlane knows of each queue item, gathered outside the queue lock and kept with the item. */
@NullMarked
package io.jenkins.plugins.fairlane.ticket;

import org.jspecify.annotations.NullMarked;
