/** Works with Lockable Resources: orders its waiting steps, and reads its labels for resources' totals. */
@NullMarked
package io.jenkins.plugins.fairlane.lock;

import org.jspecify.annotations.NullMarked;
