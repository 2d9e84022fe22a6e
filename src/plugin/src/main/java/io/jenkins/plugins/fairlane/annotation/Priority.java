package io.jenkins.plugins.fairlane.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Sets the priority of a whole Pipeline build: {@code @Priority('high') _}. A Jenkinsfile need not import it. */
@Retention(RetentionPolicy.SOURCE)
public @interface Priority {
    /** A priority's name, or its number, which needs no quotes. */
    String value();
}
