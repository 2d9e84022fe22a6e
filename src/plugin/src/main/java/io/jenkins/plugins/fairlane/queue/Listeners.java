package io.jenkins.plugins.fairlane.queue;

import hudson.ExtensionList;
import io.jenkins.plugins.fairlane.controller.Hook;
import java.util.function.Consumer;

/** Calls the {@link ScheduleListener}s so that none of them can fail a pass. */
final class Listeners {
    private Listeners() {}

    static void tell(Consumer<ScheduleListener> news) {
        for (ScheduleListener listener : ExtensionList.lookup(ScheduleListener.class)) {
            Hook.LISTENER.run(() -> news.accept(listener));
        }
    }
}
