package io.jenkins.plugins.fairlane.engine.input;

/** How to read 01/02/2026. */
public enum DateOrder {
    DMY,
    MDY
}
