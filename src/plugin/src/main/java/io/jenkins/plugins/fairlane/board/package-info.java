/** Works out in the background what there is to say about the latest pass, and tells the waiting builds. */
@NullMarked
package io.jenkins.plugins.fairlane.board;

import org.jspecify.annotations.NullMarked;
