package io.jenkins.plugins.fairlane.queue;

import hudson.ExtensionList;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.Problems;
import java.util.function.Consumer;

/** Calls the {@link ScheduleListener}s so that none of them can fail a pass. */
final class Listeners {
    private Listeners() {}

    static void tell(Consumer<ScheduleListener> news) {
        for (ScheduleListener listener : ExtensionList.lookup(ScheduleListener.class)) {
            try {
                Problems.get().enter(Hook.LISTENER);
                news.accept(listener);
            } catch (RuntimeException failure) {
                Problems.get().fellBack(Hook.LISTENER, failure);
            }
        }
    }
}
