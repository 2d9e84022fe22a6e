package io.jenkins.plugins.fairlane.preemption;

import hudson.model.Action;
import hudson.model.Run;
import java.util.Objects;
import java.util.stream.Stream;

/** Keeps a preemption out of the Naginator plugin's retries. That plugin need not be installed. */
final class Naginator {
    private static final String PACKAGE = "com.chikli.hudson.plugin.naginator.";

    private Naginator() {}

    /** It takes NOT_BUILT for a failure, and would queue a second repeat. */
    static void callOff(Run<?, ?> build) {
        build.getAllActions().stream()
                .filter(action -> is(action, "NaginatorScheduleAction"))
                .forEach(build::removeAction);
    }

    /** Without this action, a repeated retry would start the count afresh. */
    static boolean countsRetries(Action action) {
        return is(action, "NaginatorAction");
    }

    private static boolean is(Action action, String type) {
        return Stream.<Class<?>>iterate(action.getClass(), Objects::nonNull, Class::getSuperclass)
                .anyMatch(own -> own.getName().equals(PACKAGE + type));
    }
}
