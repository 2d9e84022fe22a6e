/** The file in which learned history survives a restart. */
@NullMarked
package io.jenkins.plugins.fairlane.store;

import org.jspecify.annotations.NullMarked;
