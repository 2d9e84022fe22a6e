/** What an administrator sets: the policy, on the system page or through JCasC, and an agent's own limit. */
@NullMarked
package io.jenkins.plugins.fairlane.settings;

import org.jspecify.annotations.NullMarked;
