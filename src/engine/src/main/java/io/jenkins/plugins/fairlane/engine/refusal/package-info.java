/** Plans around whatever Jenkins or another plugin refuses. */
@NullMarked
package io.jenkins.plugins.fairlane.engine.refusal;

import org.jspecify.annotations.NullMarked;
