package io.jenkins.plugins.fairlane.soak;

import hudson.model.Run;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jenkinsci.plugins.workflow.cps.CpsFlowExecution;

/**
 * Notes the Pipelines that are loaded twice after a restart through no fault of Fairlane's. Throttle asks for a queued
 * block's build while Pipeline is resuming it, and such a build may end twice.
 */
final class LoadedTwice extends Handler {
    private static final Logger PIPELINE = Logger.getLogger(CpsFlowExecution.class.getName());
    private static final Pattern WARNING = Pattern.compile("\\[(.*)] was already loaded");

    private final Set<String> builds = ConcurrentHashMap.newKeySet();

    LoadedTwice() {
        PIPELINE.addHandler(this);
    }

    /** True once for such a build. */
    boolean excuses(Run<?, ?> run) {
        return builds.remove(run.getExternalizableId());
    }

    @Override
    public void publish(LogRecord entry) {
        Matcher warning = WARNING.matcher(String.valueOf(entry.getMessage()));
        if (warning.find()
                && Arrays.stream(Thread.currentThread().getStackTrace())
                        .anyMatch(frame -> frame.getClassName().endsWith("ThrottleQueueTaskDispatcher"))) {
            builds.add(warning.group(1));
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        PIPELINE.removeHandler(this);
    }
}
